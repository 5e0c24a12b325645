g: sub
