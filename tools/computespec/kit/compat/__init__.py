"""Whether one schema accepts every document that another does. `comparing` is the way in.

`sides` opens the two files and `subjects` picks what to compare in them. `schemas` asks the solver,
and has `blame` find the keywords at fault. `accepting` marks the reviewed changes, `report` joins
the comparisons of a run, and `views` prints them.
"""
