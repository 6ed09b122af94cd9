file(GLOB page_sources CONFIGURE_DEPENDS *.cpp)
add_library(gpureport_page OBJECT ${page_sources})
gpureport_settings(gpureport_page)
gpureport_compile_by_folder(gpureport_page)
target_link_libraries(gpureport_page PRIVATE gpureport_core ZLIB::ZLIB)

if(EMSCRIPTEN)
  add_executable(core $<TARGET_OBJECTS:gpureport_page> $<TARGET_OBJECTS:gpureport_core>)
  set_target_properties(core PROPERTIES SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  # A link above -O1 would need a newer Binaryen than conda-forge gives Emscripten.
  target_link_options(core PRIVATE -O1 --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB
                      -sSTACK_SIZE=2MB -sERROR_ON_UNDEFINED_SYMBOLS=0 LINKER:--strip-all)
  # A paste is answered before the browser has optimised the code, so it must be quick as it is. Functions are
  # kept small here too, for the reason in cmake/browser.cmake.
  find_program(WASM_OPT wasm-opt REQUIRED)
  set(features exception-handling simd bulk-memory sign-ext nontrapping-float-to-int reference-types)
  list(TRANSFORM features PREPEND --enable-)
  add_custom_command(TARGET core POST_BUILD COMMAND ${WASM_OPT} -O2 --one-caller-inline-max-function-size 30 ${features}
                                                    $<TARGET_FILE:core> -o $<TARGET_FILE:core>)
endif()
