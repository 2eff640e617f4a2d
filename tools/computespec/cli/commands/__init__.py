"""One module for each command, with `configure(parser)` and `run(arguments) -> exit status`."""

# Only the chosen command's module is imported, so the summaries live here.
COMMANDS = {
    "validate": "check documents",
    "sites": "say which compute sites a Lean package may credit",
    "seal": "attach a Slurm job's accounting record to a receipt",
    "explain": "show the rule behind a code or a requirement id",
    "conform": "run a conformance corpus on a validator",
    "fuzz": "find documents on which a validator and the reference disagree",
    "adapter": "speak the adapter protocol as the reference validator",
    "report": "make a comparison page or a badge from saved conform results",
    "export": "write out the corpus and bundles, or set up an editor",
    "coverage": "list codes and requirements against their cases",
    "init": "start a specification of your own",
    "bundle": "write every generated file, or report drift",
    "check": "run every gate of the specification repository",
    "new-case": "start a conformance case",
    "release": "check, record and pack a release of a family",
    "site": "build the specification as a static site",
    "lint": "prove what is wrong with a schema itself",
    "mutate": "find the schema edits that no test notices, and write the tests",
    "compat": "prove that a schema change is compatible, or show a document that it breaks",
    "diff": "say what changed between two schemas, field by field",
    "slurm": "serve or probe the slurm_read tool",
    "completion": "print a shell completion script",
}
