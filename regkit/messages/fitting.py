"""Refusals and warnings that arise while a model is fitted."""

from regkit.messages.message import Message

ALIASED = Message(
    "{names} cannot be estimated, being constant, empty or an exact combination of earlier "
    "columns. {count:Its coefficient is|Their coefficients are} NaN; the rest are fitted without "
    "{count:it|them}.",
    "{names:은} 상수이거나, 비어 있거나, 앞선 열의 일차결합이어서 추정할 수 없습니다. 이 계수는 "
    "NaN으로 두고 나머지만 적합했습니다.",
)
NOT_FITTED = Message(
    "{name} belongs to the result of a fit. Call .fit() first: model.fit().{name}",
    "{name:은} 적합한 뒤에 쓸 수 있습니다. 먼저 .fit()을 호출하십시오: model.fit().{name}",
)
NOT_BINARY = Message(
    "logit() needs a response of 0 and 1, but {response} has another value at index {rows}. Say "
    "which outcome counts as 1, as in {fixed}.",
    "logit()의 종속변수는 0과 1이어야 합니다. {response:이} 이 범위를 벗어나는 행: {rows}. "
    "{fixed}처럼 어느 결과를 1로 볼지 지정하십시오.",
)
ONE_OUTCOME = Message(
    "{response} is {value} in every row used. logit() needs rows of both outcomes.",
    "분석에 쓰인 모든 행에서 {response}의 값이 {value}입니다. "
    "logit()에는 두 결과가 모두 있어야 합니다.",
)
SEPARATION = Message(
    "Separation: {terms} can predict {response} without error in some or all rows, so the "
    "likelihood has no maximum and a coefficient would be infinite. Drop the term, merge its "
    "levels, or add rows.",
    "완전 분리 또는 준완전 분리: {terms}만으로 일부 또는 모든 행의 {response:을} 오차 없이 맞힐 수 "
    "있어 가능도에 최댓값이 없고 계수가 무한히 커집니다. 이 항을 빼거나, 범주를 합치거나, 관측치를 "
    "늘리십시오.",
)
NOT_CONVERGED = Message(
    "The fit did not converge in {iterations} {iterations:iteration|iterations}. Raise maxiter=, "
    "or look for a term that nearly separates the outcomes.",
    "{iterations}번 반복하는 동안 수렴하지 않았습니다. maxiter=를 늘리거나, 두 결과를 거의 완전히 "
    "가르는 항이 있는지 확인하십시오.",
)
BAD_MAXITER = Message(
    "maxiter must be a whole number of at least 1, as in maxiter=100.",
    "maxiter는 maxiter=100처럼 1 이상의 정수여야 합니다.",
)
CONVERGED = Message(
    "Converged in {iterations} {iterations:iteration|iterations}.",
    "{iterations}번 반복해 수렴했습니다.",
)
ONLY_LEAST_SQUARES = Message(
    "{name} is about least squares, and does not apply to a logit, which is fitted by maximum "
    "likelihood. Use summary(), or compare_lr_test() for nested fits.",
    "{name:은} 최소제곱법을 전제로 하므로 최대가능도법으로 적합하는 로지스틱 회귀에는 쓸 수 "
    "없습니다. "
    "summary()를 쓰거나, 내포된 모형끼리는 compare_lr_test()로 비교하십시오.",
)
NOT_A_FIT = Message(
    "{function}() needs the result of regkit's .fit(), not a value of type {kind}.",
    "{function}()에는 regkit의 .fit()이 돌려준 결과를 넣어야 합니다(받은 형식: {kind}).",
)
HAS_CONSTANT = Message(
    "The data already has a constant column: {name}.",
    "데이터에 상수인 열이 이미 있습니다: {name}.",
)
