version: v1
name: Second
description: One line says what it is.
