!<tag:yaml.org,2002:str>: {!<tag:yaml.org,2002:str>:}
