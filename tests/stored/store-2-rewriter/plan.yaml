cases: messages.csv
task: portal
models: [sim:sound]
edits: [tone]
rewriter: python:writer:write
