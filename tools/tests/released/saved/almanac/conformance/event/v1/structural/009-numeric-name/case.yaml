version: v1
name: 1
