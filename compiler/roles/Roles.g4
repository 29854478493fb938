// One line of a .roles file, in lower case. A line belongs to the heading above it; indentation is free.
grammar Roles;

line
  : ( importing | role | sequence | behaviour | norm | type
    | values | association | by_chance | at_place | at_time | sight | threshold | memory | knowing
    | including | scores | when | unless | duty | action | learning | rerating
    )? EOF
  ;

// Headings
importing : 'import' text ;
role : 'role' name ('is' parent (separator parent)*)? ;
parent : ('a' | 'an')? name ;
sequence : 'sequence' name ;
behaviour : ('behaviour' | 'behavior' | 'rule') name repetition? ;
norm : 'norm' name repetition? ;
repetition : ','? ('once' | 'every' amount) ;
type : 'type' name ;

// Of a role
values : 'values' rating (separator rating)* ;
rating : name number? ;
association : 'goes' 'with' name strength? ;
at_place : 'stronger' 'at' name ('within' amount)? strength? ;
at_time : 'stronger' 'from' number 'to' number strength? ;
by_chance : 'stronger' 'at' 'random' 'by' number ;
strength : 'by' number ;
sight : 'sees' amount ('within' amount)? ;
threshold : 'refuses' 'below' number ;
memory : ('remembers' | 'forgets') 'individuals' ;
knowing : 'knows' fact ;

// Of a type, a behaviour or a norm
including : 'includes' name (separator name)* ;
scores : 'scores' rating (separator rating)* ;
when : 'when' condition ('and' condition)* ;
unless : 'unless' condition ;
duty : ('must' | 'never') name ;
learning : 'then'? ('remember' | 'forget') fact ;
rerating : 'then'? ('raise' | 'lower') owner name 'by' number ;

condition : seeing | nearness | comparing | trait | saying | clock | waiting | fact ;
seeing : 'i' 'see' name ;
nearness : name ('is' | 'am') 'not'? 'within' amount ('of' name)? ;
comparing : owner name 'is' ('above' | 'below') amount ;
trait : owner name 'is' 'not'? name ;
saying : name 'says' ('anything' | text ('or' text)*) ;
clock : 'it' 'is' ('after' | 'before') number ;
waiting : 'i' 'have' 'waited' amount ;
fact : name+ ;
owner : 'my' | name POSSESSIVE ;

action
  : 'meanwhile'?
    ( say | gesture | posture | show | mood | walk | aim | sit | plain | wait | touch | give
    | handle | put | use | enter | leave | play | act | tell | call
    )
  ;
say : 'say' text ('to' target)? ;
gesture : 'gesture' name ('with' 'the'? ('left' | 'right' | 'both') ('hand' | 'hands')?)? ;
posture : 'posture' name lasting? ;
show : 'show' name number? lasting? ;
mood : 'mood' name number? ;
walk : ('walk' | 'run') 'to' target ('sadly' | 'briskly' | 'slowly')? ;
aim : 'turn' 'to' target | ('point' | 'look') 'at' target lasting? ;
sit : ('sit' | 'lie') 'down'? ('on' target)? | 'kneel' 'down'? ;
plain : 'stand' | 'relax' | 'jump' ;
wait : 'wait' amount ;
touch : ('shake' 'hands' 'with' | 'high' 'five' | 'touch' | 'hug') target ;
give : 'give' name 'to' target ;
handle : ('take' | 'open' | 'close') name ;
put : 'put' name 'down'? ('on' name)? ;
use : 'use' name lasting? ;
enter : 'enter' ('from' name)? ('to' target)? ;
leave : 'leave' ('by' name)? ;
play : 'play' text ('for' target)? ;
act : 'act' name ('to' target)? ;
tell : 'tell' target fact ;
call : 'do' name ;
lasting : 'for' amount ;
target : name | number number number? ;

// No keyword is reserved but these two.
name : ~(TEXT | NUMBER | POSSESSIVE | OTHER | ',' | 'and' | 'or') ;
separator : ',' 'and'? | 'and' ;
text : TEXT ;
number : NUMBER ;
amount : NUMBER ('m' | 'metres' | 'meters' | 's' | 'seconds' | 'degrees')? ;

POSSESSIVE : ['\u2019] 's' ;
TEXT : '"' ~'"'* '"' | [\u201C\u201D] ~["\u201D]* ["\u201D] ;
NUMBER : '-'? '.'? DIGIT (DIGIT | [.,:] DIGIT)* [a-z]* ;
WORD : LETTER (LETTER | DIGIT | '-')* ;
COMMENT : '#' ~[\r\n]* -> skip ;
SPACE : [ \t\u00A0]+ -> skip ;
OTHER : . ;

fragment LETTER : [a-z_\u00C0-\u1FFF\u2070-\uFFFD] ;
fragment DIGIT : [0-9] ;
