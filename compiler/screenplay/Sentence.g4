// One sentence of a screenplay's action. Each word is first given a class, by the tables in stdlib/screenplay and by
// the words before it, and the lexer sees one letter for each. What a verb takes is data too; see docs/screenplays.md.
grammar Sentence;

sentence : clause (LINK clause)* EOF ;

clause
  : (aside | PARTICLE)* (subject aside*)? VERB phrase*
  | aside* people? phrase*  // As in "Sam, furious, keys in hand".
  ;

subject : people | noun ;

people : PERSON (AND PERSON)* ;

phrase
  : PREPOSITION+ (noun | people)?
  | noun
  | people
  | PARTICLE
  | aside
  ;

noun : (DETERMINER | OWNER)* WORD+ | (DETERMINER | OWNER)+ ;

aside : MANNER | HELPER | NEGATION ;

PERSON : 'n' ;       // Sam, the waiter, she, them
OWNER : 'o' ;        // Sam's, her
DETERMINER : 'd' ;   // the, a, some
VERB : 'v' ;         // sits, picking
PREPOSITION : 'p' ;  // to, on, from
PARTICLE : 'r' ;     // up, down, away
MANNER : 'm' ;       // slowly, finally
HELPER : 'h' ;       // is, starts to
NEGATION : 'x' ;     // not, almost, tries to
AND : 'a' ;          // between two people
LINK : 'l' ;         // a comma, and, then, while
WORD : 'w' ;         // any other
