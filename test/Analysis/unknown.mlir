// RUN: not sysy-opt --sysy-print-analysis=what=nothing %s 2>&1 | FileCheck %s

// CHECK: error: 'what' must be effects, ranges or dependences
module {}
