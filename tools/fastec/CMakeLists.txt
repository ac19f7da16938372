# The `fastec` command.

add_executable(fastec_command main.c base.c check.c check_answers.c check_exchange.c check_groups.c check_harm.c
               check_signing.c config.c draft.c engines.c extend.c extend_groups.c hello.c module.c
               probe.c properties.c report.c reporter.c run.c save.c settings.c source.c speed.c tally.c)
set_target_properties(fastec_command PROPERTIES OUTPUT_NAME fastec
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

get_filename_component(modules ${FASTEC_MODULE_DIR} ABSOLUTE BASE_DIR ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH modules ${CMAKE_INSTALL_FULL_BINDIR} ${modules})
target_compile_definitions(fastec_command PRIVATE _GNU_SOURCE FASTEC_VERSION="${PROJECT_VERSION}"
                           FASTEC_MODULE_DIR_FROM_COMMAND="${modules}")
target_include_directories(fastec_command PRIVATE ${PROJECT_SOURCE_DIR}/provider)
target_link_libraries(fastec_command PRIVATE fastec_curve_list fastec_timer OpenSSL::SSL)

configure_file(fastec.1.in fastec.1 @ONLY)
install(TARGETS fastec_command)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/fastec.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
