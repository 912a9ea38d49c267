// Dependences between the accesses of a loop and the loops inside it.

#ifndef SYSY_ANALYSIS_NEST_H
#define SYSY_ANALYSIS_NEST_H

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "sysy/Analysis/Access.h"

namespace mlir::sysy {

/// How one iteration of a loop stands to another.
enum class Order : uint8_t { Earlier, Same, Later, Any };

/// Subscripts may leave their rows and may wrap, so many answers hold only
/// under assumptions about values from outside the loop. These pile up as
/// queries are made. A transformation must check them at run time.
class Nest {
public:
  /// With `mayAssume` off, whatever would need an assumption is a dependence.
  Nest(scf::ForOp root, const ProgramAnalysis &program, bool mayAssume = true);

  /// Why nothing can be reordered, such as output; empty if there is no reason.
  StringRef getObstacle() const { return obstacle; }
  scf::ForOp getLoop() const { return root; }
  /// In program order.
  ArrayRef<Access> getAccesses() const { return accesses; }
  /// The loops around `op`, from the root inwards.
  SmallVector<scf::ForOp> getLoopsAround(Operation *op) const;
  unsigned countCommonLoops(const Access &a, const Access &b) const;

  /// Whether one is a write, and both may touch the same element when the
  /// iteration of `a` stands to that of `b` as `orders` says. `orders` is for
  /// the loops around both, from the root inwards; the rest are `Any`.
  bool mayDepend(const Access &a, const Access &b, ArrayRef<Order> orders);
  /// Whether they may depend on each other when the counter of the second loop
  /// around `a` exceeds that of the second around `b` by more than `distance`.
  bool mayDependFurtherThan(const Access &a, const Access &b, int64_t distance);
  /// Whether any two iterations of the root depend on each other.
  bool carriesDependence();
  /// Whether an access from `boundary` on, which stands in the root's body,
  /// must come before one in front of it in a later iteration.
  bool hasBackwardDependence(Operation *boundary);
  /// Whether neighbouring iterations of the root may share their inner loops.
  /// In `lockstep` they share each op, and otherwise take turns between loops.
  bool canInterleave(bool lockstep);

  /// Each must not be negative.
  ArrayRef<Polynomial> getAssumptions() const { return assumptions; }
  /// The least or greatest value of `form` around `op`, in terms of values from
  /// outside the root. Invalid if that is not known.
  Polynomial getExtreme(Polynomial form, Operation *op, bool greatest);

private:
  struct Bounds {
    /// Exact and linear. The counter is at least each of the first, and at
    /// most each of the second. The first of each has the fewest unknowns.
    SmallVector<Polynomial, 1> lower;
    SmallVector<Polynomial, 1> upper;
  };
  class Query;

  void collectAccesses();
  const Bounds &getBounds(scf::ForOp loop);
  void addBounds(Value value, bool isUpper, Ranges &ranges, Bounds &bounds);
  bool isCounterOrInvariant(Value value) const;
  bool isPrivateToIteration(const Access &access, ArrayRef<Order> orders) const;

  scf::ForOp root;
  const ProgramAnalysis &program;
  bool mayAssume;
  Expander expander;
  Ranges outside;
  StringRef obstacle;
  SmallVector<Access, 0> accesses;
  DenseMap<Operation *, Bounds> bounds;
  SmallVector<Polynomial> assumptions;
};

/// Whether `value` is the counter of an `scf.for`.
bool isCounter(Value value);

} // namespace mlir::sysy

#endif // SYSY_ANALYSIS_NEST_H
