"""The planted models as coroutines, for large audits: `python:awaited:reads`.

A plain function is called in a thread, and handing each call over takes a fifth of such an audit's time.
"""

import planted
import planted_faults


def __getattr__(name):
    if name.startswith("_"):
        raise AttributeError(name)
    function = getattr(planted, name, None) or getattr(planted_faults, name)

    async def answer(messages):
        return function(messages)

    return answer
