"""The chase: the foot race's turn, with quarry who flee and pursuers who run them down."""
