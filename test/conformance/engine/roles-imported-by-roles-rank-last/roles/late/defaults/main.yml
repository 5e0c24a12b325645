{ml: late}
