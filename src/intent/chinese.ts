import { lazy, wordList } from '../core/collections'

/** Chinese words, under the English ones that the reader knows. `_` stands for a space; `-` for a word to drop. */
const GLOSSES = `
swap_into 转做 转为 倒成 兑换 换 兑 换成 换为 换到 换取 兑换成 兑换为 兑成 兑为 转换成 转换为 转成 卖成 换回 变成
swap 出手 换一下 交换 闪兑 互换 减仓 割肉 换币 换掉 换出
buy 定投 囤 建仓 入点 补仓 买 买入 购买 买进 抄底 入手 购入 加仓 梭哈
sell 止盈 止损 不想拿了 不想要了 卖 卖出 卖掉 出售 抛售 出掉 抛掉 砸掉
sell_all 清仓
send 转账 转给 转 发送 发给 打给 汇给 转到 转出 打款 付给 发
deposit 放贷 借给 理财 供给 出借 存 存入 存进 存到 放进 放入 放到 供应 充值 充入 抵押 转入 投入
withdraw 提领 领回 抽回 退出 收回 取现 提到 取到 提款 撤回 赎回 取出 取回 提取 提现 提出 取款 拿回 提走 提回 拿出 撤出 提币 取走
take_out 取 提 撤
cost 成本
some 一些 一点 部分 一部分
borrow 借钱 借 借入 借出 借款 贷款 贷
market 借贷 借贷池
repay_all 还清
repay 结掉 缴 结清 销账 还账 平账 还款 先还 偿还 归还 还掉 还上 还贷 还给 还回 还债 还钱
payback 还
stake 质押 锁仓
unstake 解除质押 取消质押 解押 赎回质押 解质押
claim 领取 领 申领 认领
approve 授权 批准
revoke 取消授权 撤销授权 撤销 解除授权 收回授权 取消
wrap 包装 封装 包成 打包成
unwrap 解包 解除包装 解封 拆包 解开
bridge 跨链 桥接 跨到 跨
mint 铸造
addliquidity 添加流动性 提供流动性 加流动性 加池子 组lp 增加流动性
removeliquidity 移除流动性 撤出流动性 撤池子 撤流动性 取出流动性
signin 登录 登陆 登入
list 挂单 上架
slippage 滑点 滑价
fee 矿工费 手续费 费用 网络费 网路费 燃料费 油费 总费 网费
gas 燃气 油价
deadline 截止 有效期 期限 过期 时限 失效 有效 超时
≤ 小于等于 不要多于 别多于 不得高于 不得超过 不超过 低于 预算 不能多于 别高过 不要超过 别超过 不能超过 不可超过 不高于 不能高于 不要高于 别高于 最多 至多 上限 小于 最高 最大 封顶 顶多 控制在 不超 别超 不大于 不多于 超过 高于 少于 压在
≥ 大于等于 不足 最差 不要少于 不可低于 不可少于 不小于 不能小于 底线 至少 最少 不少于 不低于 不能少于 不能低于 不要低于 别低于 别少于 不得少于 不得低于 起码 最低 保底 下限 最小
atmost 以内 以下 之内
atleast 以上
within 内
about 大约 大概 约 差不多
orso 左右 上下
exactly 不多不少 正好 刚好 恰好 精确 整好 整整
all 全数 全部 所有 全 都 全额 全仓
unlimited 无限 不限额 无上限 无限制
with 用 使用 拿
spend 我出 花 花费 支付 付 付出 消耗
get 收到 得到 到手 拿到 获得 到账 收 接收 得 给我
want 要 需要 想要 还差 还缺
sellside 把 将 將
to 给 到 至 向 往 成 进
from 从
on 在 通过 走 去
total 合计 总共 总计
respectively 分别
amount 数量 金额 数额
worth 价值
recipient 收款地址 收款人 接收地址 收款方
not 不要 别 不想 不用 不是 不能 不需要 不打算 不 先不 勿 不准 没打算
past 上周 昨天 上次 之前 以前 上个月 去年 前天 前几天 刚才 已经 曾经 上回 当时 上星期 早上 前两天 当初
later 明天 下周 以后 下个月 改天 回头
have 我有 还有 余额 持有 里有 剩下 还剩 剩 欠 手里 手上 一共有
price 价格 涨到 跌到 涨了 跌了 现价 利率 年化
minutes 分钟
hours 小时 个小时 钟头
seconds 秒
days 天
today 今天 今日 今晚 当天
asap 马上 立刻 立即 尽快 赶紧
dollars 美元 美金 刀 美刀
ether 以太坊 以太 以太币 姨太
bitcoin 比特币 大饼
tether 泰达币
% 个点
bps 基点 个基点
,_then 然后 之后 接着 再
, 但是 但 不过 并且 而且 所以 另外 因为
and 和 跟 与
partial 部分成交
reward 奖励 空投 收益
loan 欠款
debt 债务 负债
put 放 丢 扔
my_deposit 存款 存的 存入的 存在
the_loan 借的 借来的
collateral 抵押的 已经抵押的 抵押品 抵押物
owed 没还
- 能不能 可不可以 周转 还很 还挺 还算 买房 买车 买东西 还信用卡 还房贷 还花呗 还人情 个 枚 颗 的 一下 还是 还要 还好 还没 还行 还在 还能 还可以 还得 还想 还不 借口 保存 提醒 提示 前提 提前 提供 提交 提高 争取 采取 发现 发工资 发了 开发 转发 觉得 记得 不错 不然 不好 不多 不急 要是 不是很 只要 主要 重要 特别 别的 别人 区别 安全 完全 换句话说 完成 成交 成功 现在 实在 正在 用户 费劲 浪费 免费 内容 国内 最近 约定 合约 不过来 交易 转正 领导 不够 不到 不会 不太 不懂 不管 要求 有用 发起`

const glosses = lazy(() => {
  const table = new Map<string, string>()
  for (const line of GLOSSES.trim().split('\n')) {
    const [english = '', ...words] = wordList(line)
    for (const word of words) table.set(word, english === '-' ? '' : english.replaceAll('_', ' '))
  }
  const longestFirst = [...table.keys()].sort((a, b) => b.length - a.length)
  return { table, pattern: new RegExp(`${longestFirst.join('|')}|\\p{Script=Han}`, 'giu') }
})

/** Traditional characters, each before its simplified form. */
const FORMS =
  '兌兑換换為为買买賣卖轉转發发給给匯汇贖赎貸贷還还償偿質质領领權权銷销裝装鏈链橋桥鑄铸動动錄录掛挂點点費费礦矿續续網网總总過过於于夠够剛刚數数額额無无價价從从後后經经現现鐘钟時时個个幣币獎奖勵励債债務务進进儲储繳缴結结減减開开筆笔錢钱幫帮請请別别內内這这裡里來来兩两萬万億亿達达約约預预備备補补倉仓損损購购賬账帳账戶户歸归應应險险檢检驗验證证審审護护風风關关閉闭繞绕視视報报擬拟單单規规則则搶抢夾夹隊队縱纵盤盘騙骗誘诱賺赚虧亏論论隨随謂谓條条樣样麼么須须沒没們们機机鯨鲸強强絕绝攔拦訴诉擔担細细線线測测連连認认並并獲获簽签異异'

export const simplified = (text: string): string =>
  text.replace(/\p{Script=Han}/gu, (character) => {
    const at = FORMS.indexOf(character)
    return at >= 0 && at % 2 === 0 ? FORMS.charAt(at + 1) : character
  })

/** Replaces the Chinese words that matter with English ones, in place, and drops the rest. */
export function glossed(text: string): string {
  if (!/\p{Script=Han}/u.test(text)) return text
  const { table, pattern } = glosses()
  return (
    text
      .replace(
        /(\d)\s*([万亿千百])/g,
        (_, digit: string, unit: string) =>
          `${digit} ${{ 万: 'tenthousand', 亿: 'hundredmillion', 千: 'thousand', 百: 'hundred' }[unit]} `,
      )
      // "Under 2,400 and I won't swap" sets a minimum.
      .replace(
        /(?:少于|低于|不到|不足|小于)([^,。;\n]{1,24}?)(?:的话)?[, ]?就?(?:不要?|别|算了|取消|免谈)(?:换|卖|做|干|成交)?了?/g,
        '至少$1',
      )
      .replace(/(?<=\d) ?个(?=回|出)/g, ' of it ')
      .replace(/第\s*\d+\s*[次笔期周个]/g, '')
      .replace(/(?:换|swap ?)出(?=[^,。\d]{0,4}\d)/g, '换到')
      // Beside a repayment these name the loan, and after "my" the collateral.
      .replace(/[借贷]款/g, (word) => (/[偿归先]还|还[款掉上清给]|还\s*\d|repay/i.test(text) ? '欠款' : word))
      .replace(/(?<=我的|用|拿)抵押(?![品物的])/g, '抵押品')
      // In "the USDC that I borrowed before", the past belongs to the noun.
      .replace(/(?:之前|以前|上次|上周|上个月|去年|昨天)(?=[^,。]{0,14}[借存贷买][^,。\d]{0,16}的)/g, '')
      .replace(/[拿转挪]([^,。]{1,24})出来/g, '取$1')
      .replace(/存款(?=\s*\d)/g, '存入')
      .replace(/(?<=最多|至多)[给出](?!我)/g, '花')
      // Before 的 a verb describes the funds, if another verb says what to do with them.
      .replace(
        /(?:存[进入到在着放]?|supply|deposit|抵押|供应)([^,。\d]{0,16})的(?=.*(?:[取提赎退撤拿]|收回|withdraw|redeem))/gi,
        ' $1 ondeposit ',
      )
      .replace(/(?:借[入出来]?|贷|borrow) ?的(?=.*(?:还|repay))/gi, ' onloan ')
      .replace(/抵押(?![品物的])(?=[^,。\d]{0,12}[借贷])/g, '抵押品')
      .replace(/(?<=^|[,。])([^,。\d]{1,8})已经(?![^,。]*的)/g, '已经$1')
      .replace(/解除([^,。]{0,24})抵押/g, '取$1')
      .replace(/(?<=\d ?[a-z]* ?个?)起(?![来码])/gi, '以上')
      // A verb with 了 or 过 tells of what has happened already.
      .replace(/(?<!把[^,。]{0,24}|不)([买卖换存借取亏赚花转付还提])[了过]/g, ' past $1')
      .replace(pattern, (word) => ` ${table.get(word.toLowerCase()) ?? ''} `)
      // Two figures with only dropped words between them must not join as thousands.
      .replace(/(?<=\d) {2,}(?=\d)/g, ' things ')
  )
}
