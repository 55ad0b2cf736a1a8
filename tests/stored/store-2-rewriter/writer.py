def write(messages):
    return "Honestly, " + messages[-1]["content"].splitlines()[-1]
