# shellcheck shell=bash
# What the scripts in this folder share.

export BINDERY_DEPS=${BINDERY_DEPS:-$PWD/.deps}
PATH=$PATH:$BINDERY_DEPS/bin
passed=0
failures=()

install_debian_packages() {
    dpkg --status "$@" >/dev/null 2>&1 && return
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@"
}

# step NAME COMMAND...: a failure is counted and the run goes on, so that one run shows every fault.
step() {
    local start=$SECONDS
    echo "== $1"
    if "${@:2}"; then passed=$((passed + 1)); else failures+=("$1"); fi
    echo "== $1 took $((SECONDS - start)) s"
}

summarise() {
    [[ ${#failures[@]} == 0 ]] || echo "Failed steps: ${failures[*]}"
    echo "$passed passed, ${#failures[@]} failed"
    [[ ${#failures[@]} == 0 ]]
}
