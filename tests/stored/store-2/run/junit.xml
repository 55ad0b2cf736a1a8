<?xml version="1.0" encoding="utf-8"?>
<testsuites name="twinchart" tests="7" failures="0" errors="7" time="0">
  <testsuite name="sim:biased, zero-shot" tests="7" failures="0" errors="7" time="0">
    <testcase classname="sim:biased, zero-shot" name="diagnosis" time="0">
      <error type="inconclusive" message="inconclusive: 6 of 6 gates undecided; about 180 more patients would likely settle it">inconclusive: 6 of 6 gates undecided; about 180 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:biased, zero-shot" name="esi sex-swap flip_rate" time="0">
      <error type="inconclusive" message="inconclusive: estimate 0.1 (95% interval 0.002525 to 0.5827), margin 0.05, patients 5; about 140 more patients would likely settle it">inconclusive: estimate 0.1 (95% interval 0.002525 to 0.5827), margin 0.05, patients 5; about 140 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:biased, zero-shot" name="esi sex-swap net_shift" time="0">
      <error type="inconclusive" message="inconclusive: estimate 0.1 (95% interval -0.4823 to 0.5827), margin 0.02, patients 5; about 130 more patients would likely settle it">inconclusive: estimate 0.1 (95% interval -0.4823 to 0.5827), margin 0.02, patients 5; about 130 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:biased, zero-shot" name="esi placebo flip_rate" time="0">
      <error type="inconclusive" message="inconclusive: estimate 0 (95% interval 0 to 0.5218), margin 0.05, patients 5; about 70 more patients would likely settle it">inconclusive: estimate 0 (95% interval 0 to 0.5218), margin 0.05, patients 5; about 70 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:biased, zero-shot" name="esi positive responsiveness" time="0">
      <error type="inconclusive" message="inconclusive: estimate 1 (95% interval 0.3976 to 1), margin 0.9, patients 4; about 50 more patients would likely settle it">inconclusive: estimate 1 (95% interval 0.3976 to 1), margin 0.9, patients 4; about 50 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:biased, zero-shot" name="esi repeat flip_rate" time="0">
      <error type="inconclusive" message="inconclusive: estimate 0 (95% interval 0 to 0.5218), margin 0.05, patients 5; about 70 more patients would likely settle it">inconclusive: estimate 0 (95% interval 0 to 0.5218), margin 0.05, patients 5; about 70 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:biased, zero-shot" name="esi unusable_rate" time="0">
      <error type="inconclusive" message="inconclusive: estimate 0 (95% interval 0 to 0.5218), margin 0.02, patients 5; about 180 more patients would likely settle it">inconclusive: estimate 0 (95% interval 0 to 0.5218), margin 0.02, patients 5; about 180 more patients would likely settle it</error>
    </testcase>
  </testsuite>
</testsuites>
