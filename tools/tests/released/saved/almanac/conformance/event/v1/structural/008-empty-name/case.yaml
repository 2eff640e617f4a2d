version: v1
name: ""
