# One library per folder. A layer's include path holds only itself and what it depends on,
# so an include that points the wrong way does not compile.
function(layer name)
  cmake_parse_arguments(PARSE_ARGV 1 uses "" "" "PUBLIC;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(dikkat_${name} STATIC EXCLUDE_FROM_ALL ${sources})
  compile_by_folder(dikkat_${name})
  set(headers "${CMAKE_BINARY_DIR}/layers/${name}")
  file(MAKE_DIRECTORY "${headers}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/${name}" "${headers}/${name}" SYMBOLIC)
  target_include_directories(dikkat_${name} PUBLIC "${headers}")
  target_link_libraries(dikkat_${name} PUBLIC ${uses_PUBLIC} PRIVATE ${uses_PRIVATE})
endfunction()

layer(math PRIVATE xtensor eigen)
layer(characters PRIVATE utf8proc)
layer(lessons PRIVATE json dikkat_resources)
layer(text PUBLIC dikkat_math dikkat_lessons json PRIVATE dikkat_characters utf8proc)
layer(files PUBLIC dikkat_text PRIVATE xtensor)
layer(scene PUBLIC dikkat_text)
layer(labs PUBLIC dikkat_scene dikkat_files PRIVATE dikkat_resources)
layer(format PUBLIC dikkat_labs)
layer(workspace PUBLIC dikkat_format PRIVATE dikkat_resources)
layer(ui PUBLIC dikkat_workspace imgui PRIVATE dikkat_resources)
layer(exports PUBLIC dikkat_ui PRIVATE dikkat_resources)
layer(gl PUBLIC dikkat_ui PRIVATE dikkat_resources)

# Kernels are built for speed and the rest for size. Never -ffast-math: masks rely on infinity.
target_compile_options(dikkat_math PRIVATE $<$<NOT:$<BOOL:${DIKKAT_SANITIZE}>>:-O3>)
# Apart, or its functions would be inlined into every kernel.
set_source_files_properties(math/matrix.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(EMSCRIPTEN)
  set(characters "${PROJECT_SOURCE_DIR}/web/native/characters.js")
  set_source_files_properties(characters/characters.cpp PROPERTIES HEADER_FILE_ONLY ON)
  target_link_options(dikkat_characters INTERFACE "--js-library=${characters}")
  set_target_properties(dikkat_characters PROPERTIES INTERFACE_LINK_DEPENDS "${characters}")
endif()
