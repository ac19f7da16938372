# Built on request: cmake --build build --target gls254_table8

find_package(Threads REQUIRED)

add_executable(gls254_table8 table8.c)
target_link_libraries(gls254_table8 PRIVATE fastec_core Threads::Threads)

get_property(builds GLOBAL PROPERTY FASTEC_GLS254_BUILDS)
foreach(build IN LISTS builds)
  add_library(gls254_measure_${build} OBJECT measure.c)
  target_compile_definitions(gls254_measure_${build} PRIVATE MEASURE=measure_${build})
  target_link_libraries(gls254_measure_${build} PRIVATE fastec_gls254_${build}_flags)
  target_sources(gls254_table8 PRIVATE $<TARGET_OBJECTS:gls254_measure_${build}>)
endforeach()
