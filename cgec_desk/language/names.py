"""Chinese surnames, and where a character is being used as one."""

import re

from cgec_desk.text.findings import Edit

COMMON_SURNAMES = frozenset(
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡杜叶程苏魏吕丁沈姚卢姜崔金朴阮"
)
_SURNAMES = COMMON_SURNAMES | frozenset(
    "于方高余任钟谭陆汪范石廖贾夏韦傅付白邹孟熊秦邱江尹薛闫阎段雷侯龙史陶黎贺顾毛郝龚邵万钱严武戴莫孔向汤章常温康施文牛洪柳"
)
_TITLE = re.compile("老师|经理|先生|小姐|女士|太太|医生|大夫|教授|师傅|阿姨|叔叔|校长|主任|律师|同学")


def swaps_surnames(text: str, edit: Edit) -> bool:
    """Whether the edit only turns one person into another: 小方 into 小王, or 于经理 into 王经理."""
    in_name = text[: edit.start].endswith(("小", "老", "姓")) or bool(_TITLE.match(text, edit.end))
    return in_name and {text[edit.start : edit.end], edit.replacement} <= _SURNAMES
