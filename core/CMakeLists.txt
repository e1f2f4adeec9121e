# One library per folder. A layer's include path holds only itself and what it depends on,
# so an include that points the wrong way does not compile.
function(layer name)
  cmake_parse_arguments(PARSE_ARGV 1 uses "" "" "PUBLIC;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(dikkat_${name} STATIC EXCLUDE_FROM_ALL ${sources})
  set(headers "${CMAKE_BINARY_DIR}/layers/${name}")
  file(MAKE_DIRECTORY "${headers}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/${name}" "${headers}/${name}" SYMBOLIC)
  target_include_directories(dikkat_${name} PUBLIC "${headers}")
  target_link_libraries(dikkat_${name} PUBLIC ${uses_PUBLIC} PRIVATE ${uses_PRIVATE})
endfunction()

layer(math PRIVATE xtensor eigen)
layer(lessons PRIVATE json dikkat_resources)
layer(text PUBLIC dikkat_math dikkat_lessons PRIVATE utf8proc)
layer(scene PUBLIC dikkat_text)
layer(labs PUBLIC dikkat_scene)
layer(format PUBLIC dikkat_labs json)
layer(workspace PUBLIC dikkat_format)
layer(ui PUBLIC dikkat_workspace imgui PRIVATE dikkat_resources)
layer(gl PUBLIC dikkat_ui imgui_opengl PRIVATE dikkat_resources)

# Kernels are built for speed and the rest for size. Never -ffast-math: masks rely on infinity.
target_compile_options(dikkat_math PRIVATE $<IF:$<BOOL:${DIKKAT_SANITIZE}>,-O1,-O3>)

# Parsing the standard library is most of the time that a small file takes to compile.
set(standard_headers algorithm array chrono cmath coroutine deque functional map memory optional random set span string
  variant vector)
list(TRANSFORM standard_headers REPLACE ".+" "<\\0>")
foreach(name scene labs format ui)
  target_precompile_headers(dikkat_${name} PRIVATE ${standard_headers})
endforeach()
target_precompile_headers(dikkat_format PRIVATE <nlohmann/json.hpp>)
target_precompile_headers(dikkat_ui PRIVATE <imgui.h> <imgui_internal.h>)
