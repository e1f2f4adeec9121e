# The C++ side of native/commands.d.ts. It is written while configuring, so that clang-tidy finds it without a build.
find_program(DIKKAT_NODE node REQUIRED NO_CMAKE_FIND_ROOT_PATH)
set(declared "${CMAKE_BINARY_DIR}/commands")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS native/commands.d.ts tools/declare-commands.js)
execute_process(COMMAND "${DIKKAT_NODE}" tools/declare-commands.js native/commands.d.ts "${declared}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" COMMAND_ERROR_IS_FATAL ANY)

file(GLOB native_sources CONFIGURE_DEPENDS native/*.cpp)
add_library(dikkat_browser OBJECT EXCLUDE_FROM_ALL ${native_sources})
target_link_libraries(dikkat_browser PUBLIC dikkat_gl dikkat_exports dikkat_resources)
target_include_directories(dikkat_browser PUBLIC "${declared}" native)
compile_by_folder(dikkat_browser)
add_library(dikkat_engine_shell OBJECT EXCLUDE_FROM_ALL engine/engine.cpp)
target_link_libraries(dikkat_engine_shell PUBLIC dikkat_models)
add_library(dikkat_bands_figure OBJECT EXCLUDE_FROM_ALL ../tests/bench/bands.cpp)
target_link_libraries(dikkat_bands_figure PUBLIC dikkat_views)
# A native build keeps these so that clang-tidy has their compile commands.
if(NOT EMSCRIPTEN)
  return()
endif()

set(engine_imports "${CMAKE_CURRENT_SOURCE_DIR}/native/threads.js")
add_executable(dikkat_engine)
target_link_libraries(dikkat_engine PRIVATE dikkat_engine_shell)
# Memory grows in small steps, since a phone may not have the next fifth to spare. models/memory.js has the same limits.
target_link_options(dikkat_engine PRIVATE --no-entry -O2 -sMODULARIZE -sENVIRONMENT=worker -sFILESYSTEM=0
  -sDYNAMIC_EXECUTION=0 -sIMPORTED_MEMORY -sINITIAL_MEMORY=16MB -sMAXIMUM_MEMORY=2GB -sMEMORY_GROWTH_LINEAR_STEP=8MB
  -sINCOMING_MODULE_JS_API=instantiateWasm,wasmMemory -sEXPORTED_FUNCTIONS=_malloc,_free -sEXPORTED_RUNTIME_METHODS=HEAPU8
  "--js-library=${engine_imports}")
set_target_properties(dikkat_engine PROPERTIES SUFFIX .cjs LINK_DEPENDS "${engine_imports}")

# A module of a few loops with no library, which any number of threads can run in another module's memory.
function(add_kernels target source)
  add_executable(${target} EXCLUDE_FROM_ALL ${source})
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/core")
  target_compile_options(${target} PRIVATE -O3 -fPIC ${ARGN})
  target_link_options(${target} PRIVATE -O2 -sSIDE_MODULE=1 -Wl,--max-memory=2147483648)
  set_target_properties(${target} PROPERTIES SUFFIX .wasm)
endfunction()

# The second has fused multiply-add, for browsers that have relaxed SIMD.
add_kernels(dikkat_gemm ../core/models/gemm.cpp)
add_kernels(dikkat_gemm_fused ../core/models/gemm.cpp -mrelaxed-simd)
add_dependencies(dikkat_engine dikkat_gemm dikkat_gemm_fused)

execute_process(COMMAND "${EMSCRIPTEN_ROOT_PATH}/em-config" BINARYEN_ROOT OUTPUT_VARIABLE binaryen
  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS *.js *.css *.html)

# The page in build/<folder>, from a module that also has the objects that follow.
function(add_page target module folder)
  set(imports "${CMAKE_CURRENT_SOURCE_DIR}/native/wire.js")
  add_executable(${module} EXCLUDE_FROM_ALL "${declared}/commands.cpp" ${ARGN})
  target_link_libraries(${module} PRIVATE dikkat_browser)
  target_link_options(${module} PRIVATE --no-entry "--js-library=${imports}" -sMODULARIZE -sENVIRONMENT=web
    -sFILESYSTEM=0 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_ENABLE_GET_PROC_ADDRESS=0 -sDYNAMIC_EXECUTION=0
    -sINITIAL_HEAP=8MB -sINCOMING_MODULE_JS_API=instantiateWasm -sEXPORTED_FUNCTIONS=_malloc,_free
    -sEXPORTED_RUNTIME_METHODS=GL,HEAPU8)
  target_link_options(${module} PRIVATE -sGL_TRACK_ERRORS=0 -sGL_POOL_TEMP_BUFFERS=0 -sGL_SUPPORT_SIMPLE_ENABLE_EXTENSIONS=0
    -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sTEXTDECODER=2)
  # A plain -Oz link would inline every function that has one caller, which compresses worse. Functions with like names
  # have like code, so they compress better side by side; the symbol map keeps the names until they are sorted.
  # The second -Oz finds what the first has uncovered.
  target_link_options(${module} PRIVATE -O2 --emit-symbol-map
    "-sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=60,-Oz,-Oz,--reorder-functions-by-name")
  set_target_properties(${module} PROPERTIES SUFFIX .cjs LINK_DEPENDS "${imports}")

  set(dist "${CMAKE_BINARY_DIR}/../${folder}")
  add_custom_command(OUTPUT "${dist}/index.html" VERBATIM
    DEPENDS ${module} dikkat_engine dikkat_gemm dikkat_gemm_fused "${CMAKE_BINARY_DIR}/packs.json" ${page_sources} ../index.html ../package-lock.json
      ../cmake/icons.py
    COMMAND "${DIKKAT_PYTHON3}" -B cmake/icons.py "${dist}"
    COMMAND "${DIKKAT_NODE}" web/tools/bundle.js "$<TARGET_FILE:${module}>" "$<TARGET_FILE:dikkat_engine>"
      "${CMAKE_BINARY_DIR}/packs.json" "${binaryen}/bin" "${dist}"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  add_custom_target(${target} DEPENDS "${dist}/index.html")
endfunction()

add_page(page dikkat_core dist)
add_page(bands_page dikkat_bands bands $<TARGET_OBJECTS:dikkat_bands_figure>)
