from computespec.cli.main import program

raise SystemExit(program())
