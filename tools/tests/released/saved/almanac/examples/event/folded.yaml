version: v1
name: Third
description: >-
  A longer description may be folded
  over several lines.
