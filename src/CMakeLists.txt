file(GLOB library_sources CONFIGURE_DEPENDS support/*.cpp record/*.cpp input/*.cpp parse/*.cpp compare/*.cpp
     explain/*.cpp)
add_library(gpureport STATIC ${library_sources} live/driver_error.cpp live/remeasure.cpp live/system.cpp
                             live/validate.cpp)
add_library(gpureport::gpureport ALIAS gpureport)
gpureport_settings(gpureport)
set_target_properties(gpureport PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_include_directories(gpureport PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                            $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(gpureport PRIVATE ZLIB::ZLIB Threads::Threads ${CMAKE_DL_LIBS})

if(CUDAToolkit_FOUND)
  target_sources(gpureport PRIVATE live/driver.cpp live/query.cpp live/bandwidth.cpp)
  target_include_directories(gpureport SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
else()
  target_sources(gpureport PRIVATE live/without_cuda.cpp)
endif()

if(GPUREPORT_PROGRAM)
  file(GLOB render_sources CONFIGURE_DEPENDS render/*.cpp)
  add_library(gpureport_render STATIC ${render_sources})
  gpureport_settings(gpureport_render)
  target_link_libraries(gpureport_render PUBLIC gpureport)

  file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
  add_executable(gpureport_program ${cli_sources})
  gpureport_settings(gpureport_program)
  set_target_properties(gpureport_program PROPERTIES OUTPUT_NAME gpureport RUNTIME_OUTPUT_DIRECTORY
                                                                           ${PROJECT_BINARY_DIR})
  target_compile_definitions(gpureport_program PRIVATE GPUREPORT_VERSION="${PROJECT_VERSION}")
  target_link_libraries(gpureport_program PRIVATE gpureport_render CLI11::CLI11)
  if(NOT GPUREPORT_SANITIZE)
    target_link_options(gpureport_program PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections)
  endif()
endif()
