#!/usr/bin/env bash
# The script of action.yml. Exits as `validate` does: 1 for a finding, 2 if it could not check.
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

add_switch standalone "$INPUT_STANDALONE"
add_switch fail-on-warning "$INPUT_FAIL_ON_WARNING"
add_switch formats "$INPUT_FORMATS"
add_value schema "$INPUT_SCHEMA"
add_value dialect "$INPUT_DIALECT"
while read -r path; do add_value resolve "$path"; done <<<"${INPUT_RESOLVE//$'\r'/}"
add_value family "$INPUT_FAMILY"
add_value catalog "$INPUT_CATALOG"
add_value spec-url "$INPUT_SPEC_URL"
while read -r glob; do add_value exclude "$glob"; done <<<"${INPUT_EXCLUDE//$'\r'/}"
options+=(--)
while read -r path; do
  if [ -n "$path" ]; then options+=("$path"); fi
done <<<"${INPUT_PATHS//$'\r'/}"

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

worst=0
note() {
  if [ "$1" -gt "$worst" ]; then worst=$1; fi
}

# A run that gives no report leaves no file, neither an empty one nor an earlier run's.
write_report() {
  if [ -z "$2" ]; then return; fi
  { mkdir -p -- "$(dirname -- "$2")" && rm -f -- "$2"; } || refuse "cannot write the $1-file"
  "$computespec" validate --format "$1" "${options[@]}" >"$venv/report" 2>/dev/null || note $?
  if [ -s "$venv/report" ]; then mv -- "$venv/report" "$2" || refuse "cannot write the $1-file"; fi
}

"$computespec" validate --format github "${options[@]}" || note $?
write_report sarif "$INPUT_SARIF_FILE"
write_report junit "$INPUT_JUNIT_FILE"

if [ -n "$INPUT_SITES" ]; then
  # It prints the package's own sentences word for word, so the runner must obey none of them.
  token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
  echo "::stop-commands::$token"
  "$computespec" sites -- "$INPUT_SITES" 2>&1 || note $?
  echo "::$token::"
fi
exit "$worst"
