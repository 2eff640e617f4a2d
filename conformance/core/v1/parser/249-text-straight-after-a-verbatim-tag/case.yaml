a: !<tag:yaml.org,2002:str>:b
