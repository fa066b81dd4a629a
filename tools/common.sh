# shellcheck shell=bash
# Shared by the scripts in tools/ and .ci/. Source it from the repository's root.

say() { printf '%s\n' "$*" >&2; }

fail() {
  say "error: $*"
  exit 1
}

# Installs those of the given Debian packages that are missing.
install_packages() {
  command -v apt-get >/dev/null || fail "set-up needs Debian or Ubuntu; docs/building.md covers other systems"
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  say "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# usage: check_version NAME MIN_VERSION COMMAND...
# Prints what is missing and fails, unless the first version number that COMMAND prints is at least MIN_VERSION.
check_version() {
  local found
  found=$("${@:3}" 2>/dev/null | grep -oE '[0-9]+(\.[0-9]+)+' | head -n 1) || true
  [[ -n $found ]] && printf '%s\n' "$2" "$found" | sort --version-sort --check=quiet && return
  say "missing: $1 $2 or later; '${*:3}' gives ${found:-no version}"
  return 1
}

# Reports every tool of the toolchain that is absent or too old.
check_toolchain() {
  local status=0
  check_version GCC 16 "${CXX:-c++}" -dumpfullversion || status=1
  check_version CMake 4.4 cmake --version || status=1
  check_version Python "$(<.python-version)" python3 --version || status=1
  check_version Node.js 26 node --version || status=1
  ((status == 0)) || fail "install the missing tools and put them first on PATH; see docs/building.md"
}

# Installs tools/requirements.txt into build/venv.
create_python_environment() {
  [[ -x build/venv/bin/python ]] || python3 -m venv build/venv
  build/venv/bin/pip install --quiet --disable-pip-version-check --requirement tools/requirements.txt
}

# Builds the Python module into build/python, for the interpreter in build/venv.
build_python_module() {
  create_python_environment
  cmake --preset release -DFANPOSE_PYTHON=ON -DPython_EXECUTABLE="$PWD/build/venv/bin/python" \
    -Dpybind11_DIR="$(build/venv/bin/python -m pybind11 --cmakedir)" >/dev/null
  cmake --build build --target _native >&2
}
