# What every target of this project is compiled with.
function(gpureport_settings target)
  target_compile_features(${target} PRIVATE cxx_std_23 INTERFACE cxx_std_20) # The public headers need no more.
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:taocpp::pegtl>
                                          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
  # Only its headers: src/support/format.cpp compiles its code.
  target_include_directories(${target} SYSTEM
                             PRIVATE $<TARGET_PROPERTY:fmt::fmt-header-only,INTERFACE_INCLUDE_DIRECTORIES>)
  # Records are built with designated initialisers, and what they leave out is meant to be absent.
  target_compile_options(
    ${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wno-missing-field-initializers
                      -ffunction-sections $<$<BOOL:${GPUREPORT_WERROR}>:-Werror>)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-psabi>)
  if(GPUREPORT_SANITIZE)
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS _LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE)
    target_compile_options(${target} PRIVATE -fsanitize=${GPUREPORT_SANITIZE} -fno-sanitize-recover=all)
    target_link_options(${target} PRIVATE -fsanitize=${GPUREPORT_SANITIZE})
  endif()
  if(GPUREPORT_FUZZERS)
    # Tracing each comparison would slow the lexer tenfold. The fuzzers get its labels as a dictionary instead.
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp,indirect-calls,stack-depth)
  endif()
endfunction()

# Compiles each folder's files as one. That takes half the time, and lets the compiler inline across them.
# The formats have much code in common, so their grammars are one file, and the rest of them another.
function(gpureport_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${GPUREPORT_UNITY} UNITY_BUILD_MODE GROUP)
  # Clang's analyzer looks into the included sources only if the file has this name.
  set_target_properties(${target} PROPERTIES UNITY_BUILD_FILENAME_PREFIX UnifiedSource_)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "[.]cpp$")
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    if(source MATCHES "formats/([^/]+/)?([^/]+)[.]cpp$")
      set(group formats)
      if(CMAKE_MATCH_2 STREQUAL vocabulary)
        set(group grammars)
      endif()
    endif()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

function(gpureport_library_settings target)
  gpureport_settings(${target})
  gpureport_compile_by_folder(${target})
  if(NOT EMSCRIPTEN)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
  endif()
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endfunction()
