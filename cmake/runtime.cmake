# The packages must run with the system's libstdc++, which can be older than the compiler's. A second shared
# copy would not help: Python has loaded the system's by the time that it imports the module. So each binary
# links to the system's copy, and takes only the symbols that it lacks from the compiler's static archive.
file(GLOB system_runtimes /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/libstdc++.so.6.0.* /usr/lib64/libstdc++.so.6.0.*)
list(SORT system_runtimes COMPARE NATURAL)
list(POP_FRONT system_runtimes oldest_runtime)
set(FANPOSE_SYSTEM_LIBSTDCXX ${oldest_runtime} CACHE FILEPATH "The oldest libstdc++ that the binaries must run with")
add_link_options(-nostdlib++ LINKER:--exclude-libs,libstdc++.a)
string(APPEND CMAKE_CXX_STANDARD_LIBRARIES " ${FANPOSE_SYSTEM_LIBSTDCXX} -l:libstdc++.a -lm")
