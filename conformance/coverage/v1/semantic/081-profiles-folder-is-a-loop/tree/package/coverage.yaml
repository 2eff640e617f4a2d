schema: coverage/1
