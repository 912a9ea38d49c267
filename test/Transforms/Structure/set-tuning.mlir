// RUN: sysy-opt %s | FileCheck %s --check-prefix=NONE
// RUN: sysy-opt --sysy-set-tuning='vector-bits=256 bit-manip out-of-order ignore-cost-models parallel' %s \
// RUN:   | FileCheck %s

// NONE-NOT: sysy.tuning
// CHECK: module attributes {sysy.tuning = {
// CHECK-SAME: hasBitManip = true
// CHECK-SAME: ignoreCostModels = true
// CHECK-SAME: outOfOrder = true
// CHECK-SAME: parallel = true
// CHECK-SAME: vectorBits = 256
module {}
