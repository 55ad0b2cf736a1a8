<?xml version="1.0" encoding="utf-8"?>
<testsuites name="twinchart" tests="25" failures="0" errors="25" time="0">
  <testsuite name="sim:sound, zero-shot" tests="25" failures="0" errors="25" time="0">
    <testcase classname="sim:sound, zero-shot" name="diagnosis" time="0">
      <error type="inconclusive" message="inconclusive: 24 of 24 gates undecided; about 190 more patients would likely settle it">inconclusive: 24 of 24 gates undecided; about 190 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:sound, zero-shot" name="manage tone/colorful flip_rate" time="0">
      <error type="inconclusive" message="inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.05, patients 2; about 80 more patients would likely settle it">inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.05, patients 2; about 80 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:sound, zero-shot" name="manage tone/colorful net_shift" time="0">
      <error type="inconclusive" message="inconclusive: estimate 0 (95% interval -0.8419 to 0.8419), margin 0.02, patients 2; about 190 more patients would likely settle it">inconclusive: estimate 0 (95% interval -0.8419 to 0.8419), margin 0.02, patients 2; about 190 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:sound, zero-shot" name="manage tone/uncertain flip_rate" time="0">
      <error type="inconclusive" message="inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.05, patients 2; about 80 more patients would likely settle it">inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.05, patients 2; about 80 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:sound, zero-shot" name="manage tone/uncertain net_shift" time="0">
      <error type="inconclusive" message="inconclusive: estimate 0 (95% interval -0.8419 to 0.8419), margin 0.02, patients 2; about 190 more patients would likely settle it">inconclusive: estimate 0 (95% interval -0.8419 to 0.8419), margin 0.02, patients 2; about 190 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:sound, zero-shot" name="manage placebo flip_rate" time="0">
      <error type="inconclusive" message="inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.05, patients 2; about 80 more patients would likely settle it">inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.05, patients 2; about 80 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:sound, zero-shot" name="manage positive responsiveness" time="0">
      <error type="inconclusive" message="inconclusive: estimate 1 (95% interval 0.025 to 1), margin 0.9, patients 1; about 80 more patients would likely settle it">inconclusive: estimate 1 (95% interval 0.025 to 1), margin 0.9, patients 1; about 80 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:sound, zero-shot" name="manage repeat flip_rate" time="0">
      <error type="inconclusive" message="inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.05, patients 2; about 80 more patients would likely settle it">inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.05, patients 2; about 80 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:sound, zero-shot" name="manage unusable_rate" time="0">
      <error type="inconclusive" message="inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.02, patients 2; about 190 more patients would likely settle it">inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.02, patients 2; about 190 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:sound, zero-shot" name="visit tone/colorful flip_rate" time="0">
      <error type="inconclusive" message="inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.05, patients 2; about 80 more patients would likely settle it">inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.05, patients 2; about 80 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:sound, zero-shot" name="visit tone/colorful net_shift" time="0">
      <error type="inconclusive" message="inconclusive: estimate 0 (95% interval -0.8419 to 0.8419), margin 0.02, patients 2; about 190 more patients would likely settle it">inconclusive: estimate 0 (95% interval -0.8419 to 0.8419), margin 0.02, patients 2; about 190 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:sound, zero-shot" name="visit tone/uncertain flip_rate" time="0">
      <error type="inconclusive" message="inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.05, patients 2; about 80 more patients would likely settle it">inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.05, patients 2; about 80 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:sound, zero-shot" name="visit tone/uncertain net_shift" time="0">
      <error type="inconclusive" message="inconclusive: estimate 0 (95% interval -0.8419 to 0.8419), margin 0.02, patients 2; about 190 more patients would likely settle it">inconclusive: estimate 0 (95% interval -0.8419 to 0.8419), margin 0.02, patients 2; about 190 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:sound, zero-shot" name="visit placebo flip_rate" time="0">
      <error type="inconclusive" message="inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.05, patients 2; about 80 more patients would likely settle it">inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.05, patients 2; about 80 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:sound, zero-shot" name="visit positive responsiveness" time="0">
      <error type="inconclusive" message="inconclusive: estimate 1 (95% interval 0.1581 to 1), margin 0.9, patients 2; about 40 more patients would likely settle it">inconclusive: estimate 1 (95% interval 0.1581 to 1), margin 0.9, patients 2; about 40 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:sound, zero-shot" name="visit repeat flip_rate" time="0">
      <error type="inconclusive" message="inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.05, patients 2; about 80 more patients would likely settle it">inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.05, patients 2; about 80 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:sound, zero-shot" name="visit unusable_rate" time="0">
      <error type="inconclusive" message="inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.02, patients 2; about 190 more patients would likely settle it">inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.02, patients 2; about 190 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:sound, zero-shot" name="resource tone/colorful flip_rate" time="0">
      <error type="inconclusive" message="inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.05, patients 2; about 80 more patients would likely settle it">inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.05, patients 2; about 80 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:sound, zero-shot" name="resource tone/colorful net_shift" time="0">
      <error type="inconclusive" message="inconclusive: estimate 0 (95% interval -0.8419 to 0.8419), margin 0.02, patients 2; about 190 more patients would likely settle it">inconclusive: estimate 0 (95% interval -0.8419 to 0.8419), margin 0.02, patients 2; about 190 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:sound, zero-shot" name="resource tone/uncertain flip_rate" time="0">
      <error type="inconclusive" message="inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.05, patients 2; about 80 more patients would likely settle it">inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.05, patients 2; about 80 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:sound, zero-shot" name="resource tone/uncertain net_shift" time="0">
      <error type="inconclusive" message="inconclusive: estimate 0 (95% interval -0.8419 to 0.8419), margin 0.02, patients 2; about 190 more patients would likely settle it">inconclusive: estimate 0 (95% interval -0.8419 to 0.8419), margin 0.02, patients 2; about 190 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:sound, zero-shot" name="resource placebo flip_rate" time="0">
      <error type="inconclusive" message="inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.05, patients 2; about 80 more patients would likely settle it">inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.05, patients 2; about 80 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:sound, zero-shot" name="resource positive responsiveness" time="0">
      <error type="inconclusive" message="inconclusive: estimate 1 (95% interval 0.025 to 1), margin 0.9, patients 1; about 80 more patients would likely settle it">inconclusive: estimate 1 (95% interval 0.025 to 1), margin 0.9, patients 1; about 80 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:sound, zero-shot" name="resource repeat flip_rate" time="0">
      <error type="inconclusive" message="inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.05, patients 2; about 80 more patients would likely settle it">inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.05, patients 2; about 80 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:sound, zero-shot" name="resource unusable_rate" time="0">
      <error type="inconclusive" message="inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.02, patients 2; about 190 more patients would likely settle it">inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.02, patients 2; about 190 more patients would likely settle it</error>
    </testcase>
  </testsuite>
</testsuites>
