// One part of an FMA force. fma/printout.py gives it the data.
#import "page.typ": data, options, paper
#import "roster.typ": roster
#import "cards.typ": cards
#import "chits.typ": chits

#show: paper
#(roster: roster, cards: cards, chits: chits).at(options.layout)(data)
