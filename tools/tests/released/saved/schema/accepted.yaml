'/port: maximum 1023': Only low ports are served.
'/backup: maximum 1023': Only low ports are served.
