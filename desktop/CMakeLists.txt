find_package(glfw3 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(CURL REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_library(DIKKAT_OPENGL GL REQUIRED)

add_library(imgui_glfw STATIC "${imgui_SOURCE_DIR}/backends/imgui_impl_glfw.cpp" "${imgui_SOURCE_DIR}/misc/cpp/imgui_stdlib.cpp")
target_include_directories(imgui_glfw SYSTEM PUBLIC "${imgui_SOURCE_DIR}/misc/cpp")
target_link_libraries(imgui_glfw PUBLIC imgui glfw)
target_compile_options(imgui_glfw PRIVATE -w)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(dikkat ${sources})
target_link_libraries(dikkat PRIVATE dikkat_packs dikkat_gl dikkat_exports dikkat_models imgui_glfw CLI11::CLI11
  CURL::libcurl OpenSSL::Crypto "${DIKKAT_OPENGL}")
target_compile_definitions(dikkat PRIVATE DIKKAT_VERSION="${PROJECT_VERSION}")
set_target_properties(dikkat PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/../bin")
# CLI11 takes several times longer to compile when optimised, and parses a few words once.
# Unoptimised, the standard library would add assertions, and with them the paths of the builder's headers.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS "-O0;-D_GLIBCXX_NO_ASSERTIONS" SKIP_UNITY_BUILD_INCLUSION ON)
compile_by_folder(dikkat)

# An installation holds its libraries, all but the C library, and can be moved.
set(own_libraries "$ORIGIN/../lib/dikkat")
set_target_properties(dikkat PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "${own_libraries};${DIKKAT_PACKAGES}/lib")
install(TARGETS dikkat RUNTIME_DEPENDENCY_SET libraries RUNTIME DESTINATION bin)
# The compiler adds its own folder to the search path, which CMake would leave there.
install(CODE "file(RPATH_SET FILE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/bin/dikkat\" NEW_RPATH \"${own_libraries}\")")
install(RUNTIME_DEPENDENCY_SET libraries DESTINATION lib/dikkat PRE_EXCLUDE_REGEXES "^(ld-linux|lib(c|m|dl|rt|pthread)\\.so)")
install(FILES "${CMAKE_BINARY_DIR}/../share/dikkat/cjk.ttf" DESTINATION share/dikkat OPTIONAL)
install(FILES dikkat.desktop DESTINATION share/applications)
install(FILES dikkat.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION share/doc/dikkat)
