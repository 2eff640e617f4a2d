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

command=${INPUT_COMMAND:-validate} paths=${INPUT_PATHS-} against=$INPUT_AGAINST
case $command in
  validate) ;;
  compat)
    against=${against:-${GITHUB_BASE_REF:+origin/$GITHUB_BASE_REF}}
    if [ -z "${against//[[:space:]]/}" ]; then
      refuse "outside a pull request, compat needs the input against"
    fi
    ;;
  check)
    if [ -n "$INPUT_SARIF_FILE" ]; then refuse "check writes no sarif-file"; fi
    if [ "$paths" != . ]; then refuse "check takes no paths; name its folder with spec"; fi
    ;;
  *) refuse "the input command must be validate, compat or check" ;;
esac
if [ "$command" != validate ] && [ "$paths" = . ]; then paths=; fi
if [ "$command" != validate ] && [ -n "$INPUT_JUNIT_FILE" ]; then
  refuse "only validate writes a junit-file"
fi
if [ "$command" != check ] && [ -n "$INPUT_GATES" ]; then refuse "only check has gates"; fi

# Every input is passed on, so the command itself refuses one that is not its own.
add_switch standalone "$INPUT_STANDALONE"
add_switch fail-on-warning "$INPUT_FAIL_ON_WARNING"
add_switch formats "$INPUT_FORMATS"
add_switch allow-new-properties "$INPUT_ALLOW_NEW_PROPERTIES"
add_value schema "$INPUT_SCHEMA"
add_value dialect "$INPUT_DIALECT"
add_value family "$INPUT_FAMILY"
add_value catalog "$INPUT_CATALOG"
add_value spec "$INPUT_SPEC"
add_value spec-url "$INPUT_SPEC_URL"
add_value direction "$INPUT_DIRECTION"
add_value accept "$INPUT_ACCEPT"
add_lines --against= "$against"
add_lines --resolve= "$INPUT_RESOLVE"
add_lines --exclude= "$INPUT_EXCLUDE"
options+=(--)
add_lines "" "$paths"
add_lines "" "$INPUT_GATES"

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

# For output that quotes other people's sentences word for word: the runner must obey none of them.
unheeded() {
  local token
  token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
  echo "::stop-commands::$token"
  "$@" 2>&1 | tee "$venv/log" || note $?
  echo "::$token::"
}

# An indented block, which no line of the log can end.
summarise_log() {
  { printf '## %s\n\n' "$1" && sed 's/^/    /' "$venv/log" && echo; } >>"$summary"
}

summary=${GITHUB_STEP_SUMMARY:-/dev/null}
if [ "$command" = check ]; then
  unheeded "$computespec" check "${options[@]}"
  outcomes=(passed failed "could not be run")
  summarise_log "Gates: ${outcomes[worst < 2 ? worst : 2]}"
else
  "$computespec" "$command" --format github "${options[@]}" || note $?
  write_report sarif "$INPUT_SARIF_FILE"
  write_report junit "$INPUT_JUNIT_FILE"
fi
if [ "$command" = compat ]; then
  "$computespec" compat --format markdown "${options[@]}" >>"$summary" 2>"$venv/log" || note $?
  if [ "$worst" -gt 1 ]; then summarise_log "Compatibility: could not be checked"; fi
fi

if [ -n "$INPUT_SITES" ]; then unheeded "$computespec" sites -- "$INPUT_SITES"; fi
exit "$worst"
