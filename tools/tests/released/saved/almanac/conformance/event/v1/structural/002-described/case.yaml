version: v1
name: First
description: The first of its kind.
