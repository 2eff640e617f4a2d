#!/usr/bin/env bash
# The script of action.yml. Exits as its command does: 1 for a finding, 2 if it could not check.
set -euo pipefail

refuse() {
  echo "::error title=computespec::$1"
  exit 2
}

options=()
add_switch() {
  case $2 in
    true | True | TRUE) options+=("--$1") ;;
    false | False | FALSE | "") ;;
    *) refuse "the input $1 must be true or false" ;;
  esac
}
add_value() {
  if [ -n "$2" ]; then options+=("--$1=$2"); fi
}
# A word for each line that is not blank, after a prefix.
add_lines() {
  while read -r line; do
    if [ -n "$line" ]; then options+=("$1$line"); fi
  done <<<"${2//$'\r'/}"
}

# setup-python's builds look for libpython where a hosted runner keeps it. In a container or on a
# self-hosted runner it is elsewhere, and only `update-environment` would have said where.
library=${PYTHON%/bin/*}/lib
if compgen -G "$library/libpython*" >/dev/null; then
  export LD_LIBRARY_PATH=$library${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
fi

# One environment for each copy of the action, however often a job uses it. Isolated mode keeps
# a module in the checked repository from being imported in place of Python's own.
venv=$RUNNER_TEMP/computespec-$(cksum <<<"$GITHUB_ACTION_PATH" | cut -d ' ' -f 1)
computespec=$venv/bin/computespec
if [ ! -x "$computespec" ]; then
  "$PYTHON" -I -m venv "$venv" || refuse "could not make a Python environment"
  "$venv/bin/python" -I -m pip install --quiet --disable-pip-version-check --no-compile \
    --constraint "$GITHUB_ACTION_PATH/tools/requirements.txt" "$GITHUB_ACTION_PATH" ||
    refuse "could not install computespec"
fi

# Such a manifest runs no code, so it is safe on a stranger's pull request too.
lists_only_schemas() {
  "$venv/bin/python" -I -c 'from computespec.kit.engine.locating import unasked
raise SystemExit(unasked() is None)' 2>/dev/null
}

command=${INPUT_COMMAND-} paths=${INPUT_PATHS-} against=$INPUT_AGAINST
if [ -z "$command" ]; then
  command=validate
  named=$paths$INPUT_SCHEMA$INPUT_SPEC$INPUT_SARIF_FILE$INPUT_JUNIT_FILE
  if [ "$named" = . ] && lists_only_schemas; then command=check; fi
fi
case $command in
  compat | diff | mutate) against=${against:-${GITHUB_BASE_REF:+origin/$GITHUB_BASE_REF...}} ;;
  validate | lint) ;;
  check)
    if [ -n "$INPUT_SARIF_FILE" ]; then refuse "check writes no sarif-file"; fi
    if [ "$paths" != . ]; then refuse "check takes no paths; name its folder with spec"; fi
    ;;
  *) refuse "the input command must be validate, check, lint, compat, diff or mutate" ;;
esac
if [[ $command = compat || $command = diff ]] && [ -z "${against//[[:space:]]/}" ]; then
  if [ "$paths" != . ] || ! lists_only_schemas; then
    refuse "outside a pull request, $command needs the input against"
  fi
fi
if [ "$command" != validate ] && [ "$paths" = . ]; then paths=; fi
if [[ $command != validate && $command != lint ]] && [ -n "$INPUT_JUNIT_FILE" ]; then
  refuse "only validate and lint write a junit-file"
fi
if [ "$command" != check ] && [ -n "$INPUT_GATES" ]; then refuse "only check has gates"; fi

# Every input is passed on, so the command itself refuses one that is not its own.
add_switch standalone "$INPUT_STANDALONE"
add_switch fail-on-warning "$INPUT_FAIL_ON_WARNING"
add_switch formats "$INPUT_FORMATS"
add_value schema "$INPUT_SCHEMA"
add_value dialect "$INPUT_DIALECT"
add_value family "$INPUT_FAMILY"
add_value catalog "$INPUT_CATALOG"
add_value spec "$INPUT_SPEC"
add_value spec-url "$INPUT_SPEC_URL"
add_value min-score "${INPUT_MIN_SCORE-}"
add_lines --valid= "${INPUT_VALID-}"
add_lines --invalid= "${INPUT_INVALID-}"
add_lines --tests= "${INPUT_TESTS-}"
add_lines --against= "$against"
add_lines --resolve= "$INPUT_RESOLVE"
add_lines --exclude= "$INPUT_EXCLUDE"
options+=(--)
add_lines "" "$paths"
add_lines "" "$INPUT_GATES"
# `diff` takes all of compat's options but these.
for_diff=("${options[@]}")
options=()
add_switch allow-new-properties "$INPUT_ALLOW_NEW_PROPERTIES"
add_value direction "$INPUT_DIRECTION"
add_value accept "$INPUT_ACCEPT"
options+=("${for_diff[@]}")
# A command that takes no path does not take `--` either.
if [ "${options[-1]}" = -- ]; then unset 'options[-1]'; fi

worst=0
note() {
  if [ "$1" -gt "$worst" ]; then worst=$1; fi
}

# A run that gives no report leaves no file, neither an empty one nor an earlier run's.
write_report() {
  if [ -z "$2" ]; then return; fi
  { mkdir -p -- "$(dirname -- "$2")" && rm -f -- "$2"; } || refuse "cannot write the $1-file"
  "$computespec" "$command" --format "$1" "${options[@]}" >"$venv/report" 2>/dev/null || note $?
  if [ -s "$venv/report" ]; then mv -- "$venv/report" "$2" || refuse "cannot write the $1-file"; fi
}

# An indented block, which no line of the log can end.
summarise_log() {
  { printf '## %s\n\n' "$1" && sed '/^::/d; s/^/    /' "$venv/log" && echo; } >>"$summary"
}

summary=${GITHUB_STEP_SUMMARY:-/dev/null}
"$computespec" "$command" --format github "${options[@]}" 2>&1 | tee "$venv/log" || note $?
write_report sarif "$INPUT_SARIF_FILE"
write_report junit "$INPUT_JUNIT_FILE"
case $command in
  check)
    outcomes=(passed failed "could not be run")
    summarise_log "Gates: ${outcomes[worst < 2 ? worst : 2]}"
    ;;
  compat | diff | lint)
    "$computespec" "$command" --format markdown "${options[@]}" >>"$summary" 2>"$venv/log" || note $?
    if [ "$worst" -gt 1 ]; then summarise_log "Could not be checked"; fi
    ;;
esac
# The verdict is compat's. What changed is only told, and only against one revision.
if [ "$command" = compat ] && [ "$worst" -le 1 ]; then
  "$computespec" diff --format markdown "${for_diff[@]}" >>"$summary" 2>/dev/null || true
fi

if [ -n "$INPUT_SITES" ]; then "$computespec" sites -- "$INPUT_SITES" || note $?; fi
exit "$worst"
