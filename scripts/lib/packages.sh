# Finds out what this machine lacks, and installs it where apt is the package manager.
# shellcheck shell=sh

package_log="${build:?}/packages.log"

# One need a line: group, Debian package, and how to tell that it is there.
# Asking for the thing, not for the package, accepts a Node or a Boost from elsewhere.
needs() {
    cat <<TABLE
build   g++                  has_program ${CXX:-c++}
build   cmake                has_program cmake
build   ninja-build          has_program ninja
build   pkg-config           has_program pkg-config
build   libboost-dev         has_boost
build   libboost-url-dev     has_boost_url
build   nlohmann-json3-dev   has_header nlohmann/json.hpp
build   libcli11-dev         has_header CLI/CLI.hpp
build   libfmt-dev           has_header fmt/format.h
build   libspdlog-dev        has_header spdlog/spdlog.h
build   libexpected-dev      has_header tl/expected.hpp
build   libsqlite3-dev       has_header sqlite3.h
build   libsodium-dev        has_header sodium.h
build   libutf8proc-dev      has_header utf8proc.h
build   libzstd-dev          has_header zstd.h
build   libxxhash-dev        has_header xxhash.h
build   libncurses-dev       has_header curses.h
build   libssl-dev           has_header openssl/ssl.h
build   libcurl4-openssl-dev has_header curl/curl.h
build   libqrcodegencpp-dev  has_optional_header qrcodegen/qrcodegen.hpp
build   libssh-dev           has_optional_header libssh/server.h
node    nodejs               has_program node
node    npm                  has_program npm
test    libgtest-dev         has_header gtest/gtest.h
test    libgmock-dev         has_header gmock/gmock.h
test    librapidcheck-dev    has_header rapidcheck.h
test    chromium             has_chromium
test    fonts-dejavu-core    has_debian_package fonts-dejavu-core
test    tmux                 has_program tmux
test    curl                 has_program curl
ssh     openssh-client       has_program ssh
test    iproute2             has_debian_package iproute2
test    python3-websockets   has_debian_package python3-websockets
test    openssl              has_program openssl
bench   time                 has_debian_package time
bench   sqlite3              has_program sqlite3
lint    git                  has_program git
lint    clang-format-19      has_program clang-format-19
lint    clang-tidy-19        has_program clang-tidy-19
lint    shellcheck           has_program shellcheck
fuzz    clang-19             has_program clang++-19
fuzz    libclang-rt-19-dev   has_debian_package libclang-rt-19-dev
firefox firefox-esr          has_program firefox-esr
webkit  webkit2gtk-driver    has_program WebKitWebDriver
webkit  xvfb                 has_program Xvfb
package dpkg-dev             has_program dpkg-shlibdeps
package file                 has_program file
package patchelf             has_program patchelf
root    debootstrap          has_program debootstrap
root    procps               has_program ps
root    git                  has_program git
image   buildah              has_program buildah
machine qemu-system-x86      has_program qemu-system-x86_64
machine mmdebstrap           has_program mmdebstrap
machine e2fsprogs            has_program mke2fs
arm     g++-aarch64-linux-gnu has_program aarch64-linux-gnu-g++
arm     qemu-user            has_program qemu-aarch64
arm     mmdebstrap           has_program mmdebstrap
TABLE
}

has_program() {
    PATH="$PATH:/usr/sbin" command -v "$1" >/dev/null
}

has_chromium() {
    has_program chromium || has_program chromium-browser || has_program google-chrome
}

# For what has no program or header to look for. Other systems get the benefit of the doubt.
has_debian_package() {
    ! uses_apt || dpkg-query --show --showformat '${Status}' "$1" 2>/dev/null | grep -q ' installed'
}

preprocesses() {
    printf '%s\n' "$@" | ${CXX:-c++} -E -x c++ -I/opt/homebrew/include - >/dev/null 2>&1
}

has_header() {
    preprocesses "#if !__has_include(<$1>)" '#error' '#endif'
}

# For a library that the build can go without: it is installed where that is easy.
has_optional_header() {
    ! uses_apt || has_header "$1"
}

has_boost() {
    preprocesses '#include <boost/version.hpp>' '#if BOOST_VERSION < 108100' '#error' '#endif'
}

# Debian ships its headers with the rest of Boost, and its library apart.
has_boost_url() {
    ! uses_apt || ${CXX:-c++} -print-file-name=libboost_url.a 2>/dev/null | grep -q /
}

uses_apt() {
    has_program apt-get && has_program dpkg-query
}

# missing GROUP...: prints, on one line, the packages that these groups lack.
missing() {
    needs | while read -r group package probe argument; do
        case " $* " in
        *" $group "*) "$probe" "$argument" || printf '%s\n' "$package" ;;
        esac
    done | paste -s -d ' ' -
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

# Stops with the list unless this script may install packages; asks for a password if sudo does.
check_can_install() {
    uses_apt || fail "Install these first (Debian's names), then run this again: $1"
    [ "$(id -u)" -ne 0 ] || return 0
    { has_program sudo && sudo true; } ||
        fail "Packages are missing, and sudo is not available. As root, run: apt-get install $(
            with_new_boost "$1"
        )"
}

# Debian 12's default Boost is 1.74; it offers 1.81 under another name.
with_new_boost() {
    if grep -q '^VERSION_CODENAME=bookworm' /etc/os-release; then
        echo "$1" | sed -E 's/(libboost(-url)?)-dev/\11.81-dev/g'
    else
        echo "$1"
    fi
}

apt_get() {
    # Standard input belongs to the program that the script goes on to start.
    as_root env DEBIAN_FRONTEND=noninteractive LC_ALL=C NEEDRESTART_SUSPEND=1 \
        apt-get -o DPkg::Lock::Timeout=300 -o Dpkg::Use-Pty=0 "$@" </dev/null
}

# One unreachable third-party source must not stop an install that does not need it.
update_package_lists() {
    apt_get update || true
}

# install_packages "PACKAGE...": the caller checks the outcome, by probing again.
install_packages() {
    mkdir -p "$build"
    {
        update_package_lists
        # shellcheck disable=SC2046 # One word for each package.
        apt_get install --yes --no-install-recommends --no-remove $(with_new_boost "$1")
    } 2>&1 | tee "$package_log"
}

show_dots() {
    while read -r word _; do
        case $word in Get:* | Unpacking) printf . >&2 ;; esac
    done
    echo >&2
}

check_installed() {
    lacking=$(missing "$@")
    [ -n "$lacking" ] || return 0
    tail -n 20 "$package_log" >&2
    fail "Could not install: $(with_new_boost "$lacking")
Install them yourself, then run this again. All of apt's output is in $package_log."
}

# require GROUP...: installs what these groups lack, or stops and says what that is.
require() {
    lacking=$(missing "$@")
    [ -n "$lacking" ] || return 0
    check_can_install "$lacking"
    say "Installing $(with_new_boost "$lacking")"
    install_packages "$lacking" | show_dots
    check_installed "$@"
}
