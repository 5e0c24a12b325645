user: www
