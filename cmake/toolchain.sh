# shellcheck shell=bash
# Installs what the project builds and tests with, outside the checkout. Sourced by ./dev.

cache=${DIKKAT_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/dikkat}

# xtensor and xsimd are pinned together: left free, they resolve to a pair that clang 21 rejects.
build_packages=(emscripten=4.0.9 compiler-rt=21 cmake ninja xtensor=0.27.1 xsimd=13.2
  doctest=2.5.2 nlohmann_json=3.12 cli11=2 glfw=3 libgl-devel fonttools brotli-python llvm-openmp libcurl=8 openssl=3
  libpng=1.6 libjpeg-turbo=3 libwebp-base=1 libexif=0.6 pillow)
# Only for its photographs, which are the samples of the detr lab.
sample_packages=(--no-deps scikit-image=0.26)
# Emscripten's own dependency is Binaryen 117, which fails every optimised link.
binaryen_packages=(binaryen=121)
# clang-tidy 22 leaves system headers alone, and so takes half the time of 21. clang-22 brings its built-in headers.
lint_packages=(clang-tools=22 clang-22=22 shellcheck=0.11 ruff=0.16 mypy=2)
ccache_packages=(ccache=4)
cjk_font_packages=(font-ttf-noto-cjk=2.004)
# Left to choose, the solver takes an older transformers, whose T5 ignores an attention function of our own.
pytorch_packages=(pytorch-cpu=2 scikit-learn=1 "transformers>=5.17,<6" sentencepiece timm scikit-image
  jupyterlab=4 nbconvert ipykernel pip peft)
# shellcheck disable=SC2034  # ./dev reads it
wheel_packages=(python=3.12 pip flit-core=3)

say() { printf '\033[1m==> %s\033[0m\n' "$*" >&2; }
fail() {
  printf 'dev: %s\n' "$*" >&2
  exit 1
}

# Prints the folder of a conda-forge environment that holds the given packages, creating it on first use.
# The folder is named after the pins, so clones share it and a changed pin makes a new one.
conda_environment() {
  local name=$1 manager prefix
  shift
  prefix=$cache/$name-$(cksum <<<"$*" | cut -d' ' -f1)
  if [[ ! -e $prefix/.complete ]]; then
    manager=$(command -v micromamba mamba conda | head -n1) || true
    [[ $manager ]] || fail "micromamba, mamba or conda is needed; see https://mamba.readthedocs.io to install micromamba."
    say "Installing $name tools into $prefix"
    rm -rf "$prefix"
    "$manager" create --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 ||
      fail "could not install: $*"
    touch "$prefix/.complete"
  fi
  echo "$prefix"
}

# Unpacks Debian's source packages of the libraries that WebAssembly needs as source, without root and without touching apt's state.
# Elsewhere CMake's FetchContent downloads them from upstream, at the commits in cmake/dependencies.cmake.
debian_sources() {
  local names=(imgui utf8proc libonig) folder mirror name
  folder=$cache/debian-sources-$(cksum <<<"${names[*]}" | cut -d' ' -f1)
  source_options=()
  grep -qsx 'ID=debian' /etc/os-release || return 0
  if [[ ! -e $folder/.complete ]]; then
    say "Fetching the sources of Dear ImGui, utf8proc and Oniguruma"
    # shellcheck disable=SC2016 # apt expands $(REPO_URI)
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m1 '/debian/$') ||
      fail "apt lists no Debian mirror; add one to /etc/apt/sources.list."
    rm -rf "$folder"
    mkdir -p "$folder/lists/partial"
    echo "deb-src $mirror forky main" >"$folder/sources.list"
    local apt=(apt-get -q "-oDir::Etc::SourceList=$folder/sources.list" -oDir::Etc::SourceParts=/dev/null
      "-oDir::State::Lists=$folder/lists" "-oDir::Cache=$folder" "-oAPT::Sandbox::User=$(id -un)")
    (cd "$folder" && "${apt[@]}" update && "${apt[@]}" source --download-only "${names[@]}") >&2
    for name in "${names[@]}"; do
      mkdir "$folder/$name"
      tar -xf "$folder/$name"_*.orig.tar.?z -C "$folder/$name" --strip-components=1
    done
    rm -rf "$folder/lists" "$folder"/*.bin
    touch "$folder/.complete"
  fi
  source_options=("-DFETCHCONTENT_SOURCE_DIR_UTF8PROC=$folder/utf8proc" "-DFETCHCONTENT_SOURCE_DIR_ONIGURUMA=$folder/libonig")
  # Debian's testing suite moves on. Another ImGui than the tested one is taken only where upstream is out of reach.
  if grep -q 'define IMGUI_VERSION  *"1.92.2b"' "$folder/imgui/imgui.h" ||
    ! timeout 20 git ls-remote https://github.com/ocornut/imgui.git HEAD &>/dev/null; then
    source_options+=("-DFETCHCONTENT_SOURCE_DIR_IMGUI=$folder/imgui")
  fi
}

debian_packages() {
  local missing=() package as_root=()
  command -v dpkg-query >/dev/null || return 0
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "the tests need more packages; as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  say "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -q
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -q --yes --no-install-recommends "${missing[@]}"
}

npm_packages() {
  [[ node_modules/.package-lock.json -nt package-lock.json ]] && return
  say "Installing npm packages"
  npm ci --ignore-scripts
}

use_build_tools() {
  tools=$(conda_environment build "${build_packages[@]}")
  EM_BINARYEN_ROOT=$(conda_environment binaryen "${binaryen_packages[@]}")
  export PATH=$tools/bin:$PATH EM_BINARYEN_ROOT
  export EM_CONFIG=$tools/emscripten.config EM_CACHE=$tools/emscripten-cache
  [[ -e $EM_CONFIG ]] || printf "LLVM_ROOT = '%s'\nNODE_JS = '%s'\n" "$tools/bin" "$tools/bin/node" >"$EM_CONFIG"
  # With paths taken from the checkout's root, clones share what they have compiled.
  ccache=$(conda_environment ccache "${ccache_packages[@]}")/bin/ccache
  export CCACHE_DIR=$cache/compiled CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=1 EM_COMPILER_WRAPPER=$ccache
  # shellcheck disable=SC2034 # ./dev reads it
  samples=$(conda_environment samples "${sample_packages[@]}")
  debian_sources
  [[ -z ${DIKKAT_IMGUI:-} ]] || source_options+=("-DFETCHCONTENT_SOURCE_DIR_IMGUI=$DIKKAT_IMGUI")
  npm_packages
}

use_lint_tools() {
  local prefix
  prefix=$(conda_environment lint "${lint_packages[@]}")
  PATH=$PATH:$prefix/bin
}

use_cjk_font() {
  local prefix
  prefix=$(conda_environment cjk-font "${cjk_font_packages[@]}")
  cjk_font=$prefix/regular-$(cksum <cmake/cjk_font.py | cut -d' ' -f1).ttf
  [[ -e $cjk_font ]] && return
  say "Preparing the desktop's Chinese font"
  python3 cmake/cjk_font.py "$prefix/fonts/NotoSansCJKsc-VF.ttf" "$cjk_font.part"
  mv "$cjk_font.part" "$cjk_font"
}

use_pytorch() { DIKKAT_PYTHON=$(conda_environment pytorch "${pytorch_packages[@]}")/bin/python && export DIKKAT_PYTHON; }
