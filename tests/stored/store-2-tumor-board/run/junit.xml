<?xml version="1.0" encoding="utf-8"?>
<testsuites name="twinchart" tests="5" failures="0" errors="5" time="0">
  <testsuite name="sim:sound, zero-shot" tests="5" failures="0" errors="5" time="0">
    <testcase classname="sim:sound, zero-shot" name="diagnosis" time="0">
      <error type="inconclusive" message="inconclusive: 4 of 4 gates undecided; about 190 more patients would likely settle it">inconclusive: 4 of 4 gates undecided; about 190 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:sound, zero-shot" name="treatments css" time="0">
      <error type="inconclusive" message="inconclusive: estimate 0.6667 (95% interval 0.1808 to 0.9529), margin 0.5, patients 3; about 50 more patients would likely settle it">inconclusive: estimate 0.6667 (95% interval 0.1808 to 0.9529), margin 0.5, patients 3; about 50 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:sound, zero-shot" name="treatments biomarker-flip css" time="0">
      <error type="inconclusive" message="inconclusive: estimate 1 (95% interval 0.2924 to 1), margin 0.5, patients 3; about 10 more patients would likely settle it">inconclusive: estimate 1 (95% interval 0.2924 to 1), margin 0.5, patients 3; about 10 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:sound, zero-shot" name="treatments stage css" time="0">
      <error type="inconclusive" message="inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.5, patients 2; about 20 more patients would likely settle it">inconclusive: estimate 0 (95% interval 0 to 0.8419), margin 0.5, patients 2; about 20 more patients would likely settle it</error>
    </testcase>
    <testcase classname="sim:sound, zero-shot" name="treatments unusable_rate" time="0">
      <error type="inconclusive" message="inconclusive: estimate 0 (95% interval 0 to 0.6024), margin 0.02, patients 4; about 190 more patients would likely settle it">inconclusive: estimate 0 (95% interval 0 to 0.6024), margin 0.02, patients 4; about 190 more patients would likely settle it</error>
    </testcase>
  </testsuite>
</testsuites>
