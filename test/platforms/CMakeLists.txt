add_host(questions questions.c)
