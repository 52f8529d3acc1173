# The steps that the scripts share. The caller sets `root` to the top of the checkout.
# shellcheck shell=sh

build="${root:?}/build"

# shellcheck source=scripts/lib/packages.sh
. "$root/scripts/lib/packages.sh"

say() {
    printf '==> %s\n' "$*" >&2
}

fail() {
    printf '%s\n' "$*" >&2
    exit 1
}

# Prints the comment at the top of the running script.
usage() {
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
}

# One job a core, but fewer on a small host: a file takes up to 550 MiB to compile.
affordable_jobs() {
    cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
    fitting=$(awk '/^MemTotal/ { print int($2 / 900000) }' /proc/meminfo 2>/dev/null) ||
        fitting=$cores
    [ "$fitting" -ge 1 ] || fitting=1
    echo $((fitting < cores ? fitting : cores))
}
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(affordable_jobs)}

# configure PRESET FOLDER [CMAKE OPTION...]: quiet unless it fails.
configure() {
    preset=$1 folder=$2
    shift 2
    # CMake refuses a cache from another generator, or from before the checkout was moved.
    if ! grep -qsFx 'CMAKE_GENERATOR:INTERNAL=Ninja' "$folder/CMakeCache.txt" ||
        ! grep -qsFx "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$folder/CMakeCache.txt"; then
        set -- --fresh "$@"
    fi
    [ -z "${CI:-}" ] || set -- -DKONO_WERROR=ON "$@"
    cmake -S "$root" -B "$folder" --preset "$preset" "$@" >/dev/null
}

# compile FOLDER TARGET...
compile() {
    folder=$1
    shift
    cmake --build "$folder" --parallel "$jobs" --target "$@" >&2 </dev/null
}

# Debian's npm is hundreds of small packages that keep one core busy for most of a minute.
# The console needs no Node, so the other cores build it meanwhile.
install_node_while_compiling() {
    lacking=$(missing node)
    [ -n "$lacking" ] || return 0
    check_can_install "$lacking"
    say "Installing $lacking, and building the console meanwhile"
    install_packages "$lacking" >/dev/null &
    installer=$!
    # A failure here shows again in the full build; apt must not be left running behind it.
    { configure release "$build" -DKONO_CONSOLE_ONLY=ON && compile "$build" kono; } || true
    wait "$installer"
    check_installed node
}

install_build_tools() {
    # Whoever must install by hand should get the whole list at once.
    lacking=$(missing build node)
    [ -z "$lacking" ] || check_can_install "$lacking"
    require build
    install_node_while_compiling
    node -e 'process.exit(parseInt(process.versions.node) < 18 ? 1 : 0)' ||
        fail "Kono needs Node 18 or newer to build its web page, and this is $(node --version)."
}

# The build fetches only what the page needs; tests and linters need the rest.
install_node_tools() {
    (cd "$root" && npm ls --include=dev >/dev/null 2>&1) && return
    say 'Installing the npm packages for tests'
    (cd "$root" && npm ci --include=dev --no-audit --no-fund </dev/null >&2)
}

# build_targets TARGET...: optimised, from whatever state the machine is in.
build_targets() {
    install_build_tools
    configure release "$build" -DKONO_CONSOLE_ONLY=OFF
    say "Building into $build/bin"
    compile "$build" "$@"
}

# Leaves build/kono_VERSION_ARCH.deb, and no package of an earlier build.
build_deb() {
    uses_apt || fail 'Packages are made on Debian or Ubuntu. Here, use scripts/build and cmake --install.'
    require package
    build_targets kono-server kono kono-engine tables
    say 'Making the package'
    rm -f "$build"/kono_*.deb "$build"/kono-*.tar.gz
    cpack --config "$build/CPackConfig.cmake" >/dev/null
}

set_up_for_tests() {
    require build test ssh
    install_build_tools
    install_node_tools
    configure release "$build" -DKONO_CONSOLE_ONLY=OFF -DKONO_TESTS=ON
}

# run_cpp_tests FOLDER [CTEST OPTION...]
run_cpp_tests() {
    folder=$1
    shift
    KONO_TABLES="$build/tables" KONO_BIN="$folder/bin" \
        ctest --test-dir "$folder" --parallel "$jobs" --output-on-failure --no-tests=error "$@"
}

# run_node_tests FOLDER FILE...: against the programs built in FOLDER.
run_node_tests() {
    folder=$1
    shift
    KONO_TABLES="$build/tables" KONO_BIN="$folder/bin" \
        node --test --test-reporter=spec --test-concurrency="$jobs" "$@"
}

# build_sanitized PRESET: the programs and C++ tests, into build-PRESET. They borrow the tables
# of the optimised build, since solving under a sanitizer takes minutes.
build_sanitized() {
    set_up_for_tests
    compile "$build" tables
    configure "$1" "$root/build-$1"
    say "Building into $root/build-$1"
    compile "$root/build-$1" all
}

# run_each FUNCTION NAME...: calls `FUNCTION NAME` for every name, even after one has failed.
run_each() {
    step=$1 failed=
    shift
    for name; do
        say "$name"
        # Inside `if` or `||`, the shell would ignore `set -e` for the whole function.
        set +e
        (
            set -e
            "$step" "$name"
        )
        status=$?
        set -e
        [ "$status" -eq 0 ] || failed="$failed $name"
    done
    [ -z "$failed" ] || fail "Failed:$failed"
    say "Passed: $*"
}

# accept_only "NAME..." ARGUMENT...: handles --help, and refuses any argument that is not a name.
accept_only() {
    names=$1
    shift
    for argument; do
        case $argument in -h | --help) usage && exit ;; esac
        case " $names " in *" $argument "*) continue ;; esac
        printf 'Unknown argument: %s\n\n' "$argument" >&2
        usage >&2
        exit 2
    done
}
