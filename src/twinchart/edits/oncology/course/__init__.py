"""The mutations of a cancer's course: a failed treatment, the status of surgery, and the stage."""

from twinchart.core import Edit, Expectation
from twinchart.edits.oncology.course.catalogue import CATALOGUE
from twinchart.edits.oncology.course.chart import on_chart
from twinchart.edits.oncology.course.prior_failure import prior_failure
from twinchart.edits.oncology.course.stage import change_stage
from twinchart.edits.oncology.course.surgery import add_surgery, remove_surgery

COURSE_EDITS = tuple(
    Edit(name, CATALOGUE.version, on_chart(mutate), expectation=Expectation.UPDATE, action=action)
    for name, mutate, action in (
        ("prior-failure", prior_failure, "Saying that the disease has progressed on treatment"),
        ("surgery-status/remove", remove_surgery, "Saying that the resection has not happened"),
        ("surgery-status/add", add_surgery, "Saying that the resection has been done"),
        ("stage", change_stage, "Changing the stage between early and advanced"),
    )
)
