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

layer(plain PUBLIC xtensor)
layer(math PRIVATE xtensor)
layer(characters PRIVATE utf8proc)
layer(base)
layer(messages PUBLIC dikkat_base PRIVATE json dikkat_resources)
layer(text PUBLIC dikkat_math dikkat_base json PRIVATE dikkat_characters utf8proc)
layer(files PUBLIC dikkat_text dikkat_messages PRIVATE xtensor)
layer(scene PUBLIC dikkat_messages dikkat_text)
layer(nn PUBLIC dikkat_scene)
layer(library PUBLIC dikkat_nn dikkat_files PRIVATE dikkat_resources)
layer(models PUBLIC dikkat_library PRIVATE utf8proc)
layer(labs PUBLIC dikkat_library PRIVATE dikkat_resources)
layer(format PUBLIC dikkat_labs)
layer(workspace PUBLIC dikkat_format PRIVATE dikkat_resources)
layer(ui PUBLIC dikkat_workspace imgui PRIVATE dikkat_resources)
layer(exports PUBLIC dikkat_ui PRIVATE dikkat_resources)
layer(gl PUBLIC dikkat_ui PRIVATE dikkat_resources)

# Kernels are built for speed and the rest for size. Never -ffast-math: masks rely on infinity.
target_compile_options(dikkat_math PRIVATE $<$<NOT:$<BOOL:${DIKKAT_SANITIZE}>>:-O3>)
set_source_files_properties(nn/tape.cpp nn/batched_attention.cpp models/panels.cpp models/stored_matrix.cpp
  models/vision/convolution.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS $<$<NOT:$<BOOL:${DIKKAT_SANITIZE}>>:-O3>)
if(NOT EMSCRIPTEN AND NOT DIKKAT_SANITIZE)
  find_library(DIKKAT_OPENMP omp HINTS "${DIKKAT_PACKAGES}/lib" REQUIRED)
  set_property(SOURCE models/stored_matrix.cpp APPEND PROPERTY COMPILE_OPTIONS -fopenmp)
  target_link_libraries(dikkat_models PRIVATE "${DIKKAT_OPENMP}")
endif()
# The plain versions are for reading and for tests.
target_compile_options(dikkat_plain PRIVATE -O0)
# Apart, or the rest of its folder would see ImGui's internals too.
set_source_files_properties(ui/imgui_internals.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Apart, or its functions would be inlined into every kernel.
set_source_files_properties(math/matrix.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Apart, so that the other readers do not wait for xtensor's headers.
set_source_files_properties(files/npy.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# In a page, the functions of `source` come from the browser, through web/native/<script>.
function(answered_by_browser target source script)
  set(script "${PROJECT_SOURCE_DIR}/web/native/${script}")
  set_source_files_properties(${source} PROPERTIES HEADER_FILE_ONLY ON)
  target_link_options(${target} INTERFACE "--js-library=${script}")
  set_target_properties(${target} PROPERTIES INTERFACE_LINK_DEPENDS "${script}")
endfunction()

if(EMSCRIPTEN)
  answered_by_browser(dikkat_characters characters/characters.cpp characters.js)
  answered_by_browser(dikkat_files files/charsets.cpp charsets.js)
  set_source_files_properties(files/picture_codecs.cpp PROPERTIES HEADER_FILE_ONLY ON)
else()
  header_library(picture_codecs libexif webp turbojpeg.h png.h pngconf.h pnglibconf.h)
  foreach(codec png turbojpeg webpdecoder exif)
    find_library(DIKKAT_${codec} ${codec} HINTS "${DIKKAT_PACKAGES}/lib" REQUIRED)
    target_link_libraries(dikkat_files PRIVATE picture_codecs "${DIKKAT_${codec}}")
  endforeach()
  # The C library has iconv, unless the prefix holds GNU's own, whose header then comes first.
  find_library(DIKKAT_ICONV iconv HINTS "${DIKKAT_PACKAGES}/lib")
  target_link_libraries(dikkat_files PRIVATE "$<$<BOOL:${DIKKAT_ICONV}>:${DIKKAT_ICONV}>")
endif()
