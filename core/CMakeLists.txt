# One library per folder. A layer's include path holds only itself and what it depends on,
# so an include that points the wrong way does not compile.
function(layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 uses "" "" "PUBLIC;PRIVATE")
  cmake_path(GET folder FILENAME name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/labs/([^/]+/)?view/[^/]+$")
  add_library(dikkat_${name} STATIC EXCLUDE_FROM_ALL ${sources})
  compile_by_folder(dikkat_${name})
  set(headers "${CMAKE_BINARY_DIR}/layers/${name}")
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY "${headers}/${parent}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/${folder}" "${headers}/${folder}" SYMBOLIC)
  target_include_directories(dikkat_${name} PUBLIC "${headers}")
  target_link_libraries(dikkat_${name} PUBLIC ${uses_PUBLIC} PRIVATE ${uses_PRIVATE})
endfunction()

layer(plain PUBLIC xtensor)
layer(math PRIVATE xtensor)
layer(characters PRIVATE utf8proc)
layer(base)
layer(messages PUBLIC dikkat_base PRIVATE json dikkat_resources)
layer(text PUBLIC dikkat_math dikkat_base json PRIVATE dikkat_characters utf8proc)
layer(files PUBLIC dikkat_text dikkat_messages)
layer(scene PUBLIC dikkat_messages dikkat_text)
layer(nn PUBLIC dikkat_scene)
layer(library PUBLIC dikkat_nn dikkat_files PRIVATE dikkat_resources)
layer(models PUBLIC dikkat_library PRIVATE utf8proc oniguruma)
layer(labs PUBLIC dikkat_library PRIVATE dikkat_resources)
layer(format PUBLIC dikkat_labs)
layer(workspace PUBLIC dikkat_format PRIVATE dikkat_resources)
layer(ui/draw PUBLIC dikkat_scene imgui PRIVATE dikkat_resources)
layer(ui/interaction PUBLIC dikkat_draw dikkat_workspace)
layer(ui/context PUBLIC dikkat_interaction)
layer(ui/widgets PUBLIC dikkat_context)
layer(ui/figures PUBLIC dikkat_widgets)
# The labs' view folders stand between the figures that they use and the page that shows them.
file(GLOB view_sources CONFIGURE_DEPENDS labs/view/*.cpp labs/*/view/*.cpp)
add_library(dikkat_views STATIC EXCLUDE_FROM_ALL ${view_sources})
compile_by_folder(dikkat_views)
target_link_libraries(dikkat_views PUBLIC dikkat_figures PRIVATE dikkat_resources)
layer(ui/stage PUBLIC dikkat_views PRIVATE dikkat_resources)
layer(ui/page PUBLIC dikkat_stage PRIVATE dikkat_resources)
layer(ui/map PUBLIC dikkat_page)
layer(ui/outline PUBLIC dikkat_map)
layer(ui/app PUBLIC dikkat_outline PRIVATE dikkat_resources)
layer(exports PUBLIC dikkat_app PRIVATE dikkat_resources)
layer(gl PUBLIC dikkat_draw PRIVATE dikkat_resources)

# Kernels are built for speed and the rest for size. Never -ffast-math: masks rely on infinity.
target_compile_options(dikkat_math PRIVATE $<$<NOT:$<BOOL:${DIKKAT_SANITIZE}>>:-O3>)
set_source_files_properties(nn/tape.cpp nn/batched_attention.cpp models/gemm.cpp models/stored_matrix.cpp
  models/threads.cpp models/vision/convolution.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS $<$<NOT:$<BOOL:${DIKKAT_SANITIZE}>>:-O3>)
if(NOT EMSCRIPTEN AND NOT DIKKAT_SANITIZE)
  find_library(DIKKAT_OPENMP omp HINTS "${DIKKAT_PACKAGES}/lib" REQUIRED)
  set_property(SOURCE models/threads.cpp APPEND PROPERTY COMPILE_OPTIONS -fopenmp)
  target_link_libraries(dikkat_models PRIVATE "${DIKKAT_OPENMP}")
endif()
# These layers only lay out and paint, and hold nothing but memory. They catch nothing, and an exception passes through them
# only when a whole frame fails. A page does without the code that would then free their temporaries, which saves 44 kB gzipped.
# ImGui::EndFrame closes the windows that are then left open.
if(EMSCRIPTEN)
  foreach(name widgets figures views stage page map outline)
    target_compile_options(dikkat_${name} PRIVATE -fignore-exceptions)
  endforeach()
endif()
# The plain versions are for reading and for tests.
target_compile_options(dikkat_plain PRIVATE -O0)
# Apart, or the rest of its folder would see ImGui's internals too.
set_source_files_properties(ui/draw/imgui_internals.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Apart, or its functions would be inlined into every kernel.
set_source_files_properties(math/matrix.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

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
  answered_by_browser(dikkat_exports exports/png.cpp png.js)
  set_source_files_properties(files/picture_codecs.cpp PROPERTIES HEADER_FILE_ONLY ON)
else()
  header_library(picture_codecs libexif webp turbojpeg.h png.h pngconf.h pnglibconf.h)
  foreach(codec png turbojpeg webpdecoder exif)
    find_library(DIKKAT_${codec} ${codec} HINTS "${DIKKAT_PACKAGES}/lib" REQUIRED)
    target_link_libraries(dikkat_files PRIVATE picture_codecs "${DIKKAT_${codec}}")
  endforeach()
  target_link_libraries(dikkat_exports PRIVATE picture_codecs "${DIKKAT_png}")
  # The C library has iconv, unless the prefix holds GNU's own, whose header then comes first.
  find_library(DIKKAT_ICONV iconv HINTS "${DIKKAT_PACKAGES}/lib")
  target_link_libraries(dikkat_files PRIVATE "$<$<BOOL:${DIKKAT_ICONV}>:${DIKKAT_ICONV}>")
endif()
