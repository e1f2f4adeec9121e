# Third-party libraries, as targets. Header-only ones come from DIKKAT_PACKAGES; the three that
# WebAssembly needs as source come through FetchContent.
include(FetchContent)

set(DIKKAT_PACKAGES "/usr" CACHE PATH "Prefix that holds xtensor, xsimd, doctest and nlohmann/json")

# The prefix also holds the host's headers, which a WebAssembly build must not see, so each library is linked alone.
function(header_library name)
  set(folder "${CMAKE_BINARY_DIR}/packages/${name}")
  file(MAKE_DIRECTORY "${folder}")
  foreach(headers IN LISTS ARGN)
    if(NOT EXISTS "${DIKKAT_PACKAGES}/include/${headers}")
      message(FATAL_ERROR "${headers} is not in ${DIKKAT_PACKAGES}/include. Build with ./dev, which installs it.")
    endif()
    cmake_path(GET headers FILENAME link)
    file(CREATE_LINK "${DIKKAT_PACKAGES}/include/${headers}" "${folder}/${link}" SYMBOLIC)
  endforeach()
  add_library(${name} INTERFACE)
  target_include_directories(${name} SYSTEM INTERFACE "${folder}")
endfunction()

header_library(xtensor xtensor xtl xsimd)
target_compile_definitions(xtensor INTERFACE XTENSOR_USE_XSIMD)
header_library(json nlohmann)
target_compile_definitions(json INTERFACE JSON_NO_IO)
header_library(doctest doctest)

# SOURCE_SUBDIR names no folder, so no library's own build is run.
FetchContent_Declare(imgui GIT_REPOSITORY https://github.com/ocornut/imgui.git
  GIT_TAG 45acd5e0e82f4c954432533ae9985ff0e1aad6d5 SOURCE_SUBDIR none) # v1.92.2b
FetchContent_Declare(utf8proc GIT_REPOSITORY https://github.com/JuliaStrings/utf8proc.git
  GIT_TAG v2.11.3 SOURCE_SUBDIR none)
FetchContent_Declare(oniguruma GIT_REPOSITORY https://github.com/kkos/oniguruma.git GIT_TAG v6.9.10 SOURCE_SUBDIR none)
FetchContent_MakeAvailable(imgui utf8proc oniguruma)

# core/ui/draw/imgui_internals.cpp is written against one version, and the rest of its series has the same internals.
file(STRINGS "${imgui_SOURCE_DIR}/imgui.h" imgui_version REGEX "^#define IMGUI_VERSION +\"")
string(REGEX REPLACE ".*\"(.*)\".*" "\\1" imgui_version "${imgui_version}")
set(imgui_advice "Dikkat is tested with Dear ImGui 1.92.2b, but ${imgui_SOURCE_DIR} holds ${imgui_version}. \
Set DIKKAT_IMGUI to a folder with the source of 1.92.2b, remove the build folder, and build again.")
if(imgui_version VERSION_LESS 1.92.2 OR imgui_version VERSION_GREATER_EQUAL 1.93)
  message(FATAL_ERROR "${imgui_advice}")
elseif(NOT imgui_version STREQUAL 1.92.2b)
  message(WARNING "${imgui_advice}")
endif()

add_library(utf8proc STATIC "${utf8proc_SOURCE_DIR}/utf8proc.c")
target_include_directories(utf8proc SYSTEM PUBLIC "${utf8proc_SOURCE_DIR}")
target_compile_definitions(utf8proc PUBLIC UTF8PROC_STATIC)

# Hugging Face's tokenizers run their patterns with it, so a pattern means the same here. Only UTF-8 is built.
set(oniguruma_sources regcomp regenc regerror regexec regparse regsyntax st onig_init ascii utf8 unicode
  unicode_unfold_key unicode_fold1_key unicode_fold2_key unicode_fold3_key)
list(TRANSFORM oniguruma_sources REPLACE ".+" "${oniguruma_SOURCE_DIR}/src/\\0.c")
add_library(oniguruma STATIC ${oniguruma_sources})
file(CONFIGURE OUTPUT oniguruma/config.h CONTENT [[
#define HAVE_ALLOCA_H 1
#define HAVE_INTTYPES_H 1
#define HAVE_STDINT_H 1
#define HAVE_SYS_TYPES_H 1
#define SIZEOF_INT __SIZEOF_INT__
#define SIZEOF_LONG __SIZEOF_LONG__
#define SIZEOF_LONG_LONG __SIZEOF_LONG_LONG__
#define SIZEOF_VOIDP __SIZEOF_POINTER__
]])
target_include_directories(oniguruma SYSTEM PUBLIC "${oniguruma_SOURCE_DIR}/src" PRIVATE "${CMAKE_BINARY_DIR}/oniguruma")
target_compile_options(oniguruma PRIVATE -w -fno-sanitize=undefined)

set(imgui_sources imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp)
list(TRANSFORM imgui_sources PREPEND "${imgui_SOURCE_DIR}/")
add_library(imgui STATIC ${imgui_sources})
target_include_directories(imgui SYSTEM PUBLIC "${imgui_SOURCE_DIR}" "${imgui_SOURCE_DIR}/backends")
target_compile_definitions(imgui PUBLIC "IMGUI_USER_CONFIG=\"${PROJECT_SOURCE_DIR}/core/ui/draw/imgui_config.hpp\"")
if(EMSCRIPTEN)
  target_compile_definitions(imgui PUBLIC IMGUI_DISABLE_FILE_FUNCTIONS)
  target_compile_options(imgui PRIVATE -fignore-exceptions)
endif()
# The canvas hardly calls these two, so a sanitised build does not wait for them to be optimised.
set_source_files_properties("${imgui_SOURCE_DIR}/imgui_tables.cpp" "${imgui_SOURCE_DIR}/imgui_widgets.cpp" PROPERTIES
  COMPILE_OPTIONS "$<$<BOOL:${DIKKAT_SANITIZE}>:-O0>")
# Every frame's triangles are made here.
set_source_files_properties("${imgui_SOURCE_DIR}/imgui_draw.cpp" PROPERTIES COMPILE_OPTIONS -O2)
