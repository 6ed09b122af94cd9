# The core's dependencies for WebAssembly. The page's script supplies zlib's functions.
include(cmake/host_headers.cmake)
gpureport_use_host_headers(NAMES zlib.h zconf.h TARGETS ZLIB::ZLIB)

add_compile_options(-fwasm-exceptions -msimd128)
add_link_options(-fwasm-exceptions)

# The browser optimises a function once it is hot, and a large one then takes the processor from the answer to a paste.
# Clang inlines almost any function that has one caller. It has no option for that bonus, so all else is scaled up.
foreach(setting inline-instr-cost=100 inline-call-penalty=500 inlinedefault-threshold=4500 inlinehint-threshold=6500
                inlinecold-threshold=900 inline-cold-callsite-threshold=900)
  add_compile_options("SHELL:-mllvm -${setting}")
endforeach()
