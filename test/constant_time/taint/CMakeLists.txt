add_host(module_taint module.c)
