# Toolchains that stand in for other systems, for scripts/test-long.
# shellcheck shell=sh

# configure_newest FOLDER: stands in for Homebrew, Arch and Fedora.
configure_newest() {
    prefix="$1/conda-forge"
    # To get the very newest fmt, the solver would take an old spdlog that has a copy of its own.
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
        clangxx libcxx-devel lld libboost-devel fmt 'spdlog>=1.15' cpp-expected cli11 nlohmann_json \
        libsqlite libsodium libutf8proc zstd xxhash ncurses openssl libssh libcurl >&2
    # Its libraries are built for libstdc++. So fmt and spdlog are compiled from their headers,
    # and Boost.URL, which cannot be, gets libstdc++ beside libc++. Its parser calls one function
    # whose symbol differs between the two, which is supplied here.
    "$prefix/bin/clang++" -stdlib=libc++ -fPIC -I"$prefix/include" -c -o "$1/ipv4.o" -x c++ - <<'END'
#include <boost/url/ipv4_address.hpp>
boost::urls::ipv4_address::ipv4_address(const bytes_type& b) noexcept
    : ipv4_address(uint_type{b[0]} << 24 | b[1] << 16 | b[2] << 8 | b[3]) {}
END
    ar rcs "$1/ipv4.a" "$1/ipv4.o"
    PKG_CONFIG_LIBDIR="$prefix/lib/pkgconfig" configure release "$1" \
        -DCMAKE_CXX_COMPILER="$prefix/bin/clang++" -DCMAKE_PREFIX_PATH="$prefix" \
        -DBoost_USE_STATIC_LIBS=OFF \
        -DCMAKE_CXX_FLAGS='-stdlib=libc++ -DFMT_HEADER_ONLY -USPDLOG_COMPILED_LIB -USPDLOG_SHARED_LIB' \
        -DCMAKE_EXE_LINKER_FLAGS="-fuse-ld=lld -Wl,-rpath,$prefix/lib" \
        -DCMAKE_CXX_STANDARD_LIBRARIES="$1/ipv4.a -lc++ -l:libstdc++.so.6"
}

arm_root=/var/cache/kono-tests/bookworm-arm64

# Debian 12's libraries for arm64, only unpacked, since none of its programs can run here.
unpack_arm_root() {
    say "Unpacking the libraries for aarch64 into $arm_root"
    libraries=$(needs | awk '$1 == "build" && $2 ~ /-dev$/ { print $2 }' | paste -s -d , -)
    rm -rf "$arm_root.partial"
    mkdir -p "$arm_root.partial"
    mmdebstrap --quiet --variant=extract --architectures=arm64 --skip=check/qemu \
        --include="$(with_new_boost "$libraries")" bookworm "$arm_root.partial"
    # An absolute link would lead the linker out to this machine's files.
    find "$arm_root.partial" -lname '/*' | while read -r link; do
        ln -sfn "$arm_root$(readlink "$link")" "$link"
    done
    mv "$arm_root.partial" "$arm_root"
}

# configure_arm FOLDER: stands in for a Raspberry Pi.
configure_arm() {
    [ -d "$arm_root" ] || unpack_arm_root
    PKG_CONFIG_SYSROOT_DIR="$arm_root" \
        PKG_CONFIG_LIBDIR="$arm_root/usr/lib/aarch64-linux-gnu/pkgconfig:$arm_root/usr/share/pkgconfig" \
        configure release "$1" -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
        -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DCMAKE_SYSROOT="$arm_root" \
        -DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY \
        -DCMAKE_CROSSCOMPILING_EMULATOR="qemu-aarch64;-L;$arm_root"
}
