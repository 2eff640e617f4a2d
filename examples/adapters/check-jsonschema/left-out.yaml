# The cases that are never put to it, as family/id: reason. Their outcome would depend on the machine.
component/parser-051-alias-bomb: "It expands the aliases until memory or time runs out."
site-profile/parser-008-aliases-past-the-limit: "It expands the aliases until memory or time runs out."
