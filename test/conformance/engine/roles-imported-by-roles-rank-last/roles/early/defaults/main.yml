{me: early, ze: early}
