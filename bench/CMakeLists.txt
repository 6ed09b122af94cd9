add_executable(gpureport_bench main.cpp inputs.cpp ../tests/support/samples.cpp ../tests/support/damage.cpp)
gpureport_settings(gpureport_bench)
target_include_directories(gpureport_bench PRIVATE ../tests)
target_link_libraries(gpureport_bench PRIVATE gpureport)
